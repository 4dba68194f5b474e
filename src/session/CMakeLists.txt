moonhaul_module(session USES moonhaul_net moonhaul_input
  PRIVATE flying.h state.h online/social.h online/streaming.h online/visit_state.h
  demo.h keyboard.h pacing.h recorder.h regrounding.h saver.h)
