moonhaul_module(session USES moonhaul_sim moonhaul_input PRIVATE demo.h keyboard.h pacing.h recorder.h regrounding.h saver.h)
