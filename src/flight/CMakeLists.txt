moonhaul_module(flight USES moonhaul_terrain
  PRIVATE computer.h legs.h motion.h rigid.h guidance/guidance.h guidance/laws.h
    slung/cable.h slung/load.h slung/swing.h)
target_compile_options(moonhaul_flight PRIVATE -O3)
