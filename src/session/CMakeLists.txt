moonhaul_module(session USES moonhaul_sim moonhaul_input PRIVATE session_parts.h)
