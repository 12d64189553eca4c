-- A set with a large economy: a side starts rich and saves up to a cap. Cards are dear,
-- some vehicles serve at home, and each workplace says how many workers it holds.
local SOFT <const>, HARD <const> = TargetsTypes.SOFT, TargetsTypes.HARD

rules = {
  starting_initiative = 40, max_initiative = 50, keep_initiative = true,
  starting_production = 6, max_production = 20,
  draw_per_turn = 2, turn_limit = 30,
}

cards.conscript = {
  name = "Conscript", type = CardType.SOLDIER, cost_initiative = 5, initiative = 1,
  allowed_zones = { Zone.BACK }, allowed_attachments = { CardType.WEAPON, CardType.TANK },
}
cards.carbine = {
  name = "Carbine", type = CardType.WEAPON, cost_initiative = 2, cost_production = 3, allowed_zones = {},
  attack = { [SOFT] = "2d6[0..5]" }, defense = "2d4",
}
cards.tankette = {
  name = "Tankette", type = CardType.TANK, cost_initiative = 7, cost_production = 8, allowed_zones = {},
  attack = { [SOFT] = "2d6[0..5]", [HARD] = "2d8 + -2" }, defense = "2d6", target_type = HARD,
}

-- These stand where their allowed_zones say, whatever their type.
cards.lorry = {
  name = "Lorry", type = CardType.CAR, cost_initiative = 3, cost_production = 2, initiative = 1,
  allowed_zones = { Zone.STATE },
}
cards.pillbox = {
  name = "Pillbox", type = CardType.BUILDING, cost_initiative = 6, cost_production = 4,
  allowed_zones = { Zone.FRONT }, attack = { [SOFT] = "d6[0..5]" }, attack_range = 0, defense = "2d4",
}

cards.orchard = { name = "Orchard", type = CardType.TERRAIN, cost_initiative = 2, initiative = 1, max_workers = 1 }
cards.foundry = { name = "Foundry", type = CardType.BUILDING, cost_initiative = 9, production = 2, max_workers = 3 }
cards.labourer = { name = "Labourer", type = CardType.WORKER, cost_initiative = 3, production = 1 }

decks = {
  industry = {
    "foundry", "labourer", "labourer", "labourer", "lorry", "conscript", "carbine",
    "pillbox", "conscript", "tankette", "orchard", "labourer", "conscript", "tankette",
  },
  levy = {
    "conscript", "carbine", "conscript", "carbine", "orchard", "labourer", "lorry",
    "conscript", "carbine", "conscript", "tankette",
  },
}
