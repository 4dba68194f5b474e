moonhaul_module(server USES moonhaul_session PRIVATE dealing.h door.h guest.h relay.h)
