moonhaul_module(flight USES moonhaul_terrain
  PRIVATE collision.h computer.h legs.h motion.h guidance/guidance.h guidance/laws.h)
target_compile_options(moonhaul_flight PRIVATE -O3)
