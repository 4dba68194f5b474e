moonhaul_module(flight USES moonhaul_terrain
  PRIVATE collision.h computer.h legs.h motion.h pilot.h guidance/guidance.h)
