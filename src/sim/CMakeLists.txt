moonhaul_module(sim USES moonhaul_flight PRIVATE orders.h career/arrival.h career/delivery.h career/ledger.h
  jobs/mishap.h jobs/pay.h jobs/siting.h jobs/state.h jobs/waypoint.h landmarks/reader.h
  calls.h fleet/commands.h radio.h save/career_state.h save/fleet_state.h scenario/ground_packs.h scenario/result.h sites/obstacles.h
  sites/remote.h sites/settle.h)
