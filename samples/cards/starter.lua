-- The starter set.
format_version = 1

local SOFT = TargetsTypes.SOFT
local HARD = TargetsTypes.HARD
local AIR = TargetsTypes.AIR
cards = {}

-- Equipment: a soldier fights with one piece of it.
-- Attack dice start at 0, and defence dice at 1.
cards["rifle"] = {
  name = "Rifle", type = CardType.WEAPON,
  cost_initiative = 1, cost_production = 2,
  attack = {
    [SOFT] = { dice = "d6[0..5]", count = 1 },
  },
  attack_range = 1, target_type = SOFT,
  defense = { dice = "d8", count = 2 },
}

cards["pistol"] = {
  name = "Pistol", type = CardType.WEAPON,
  cost_initiative = 0, cost_production = 1,
  attack = {
    [SOFT] = { dice = "d4[0..3]", count = 1 },
  },
  attack_range = 1, target_type = SOFT,
  defense = { dice = "d6", count = 2 },
}

cards["artillery"] = {
  name = "Artillery", type = CardType.ARTILLERY,
  cost_initiative = 1, cost_production = 2,
  attack = {
    [SOFT] = { dice = "d6[0..5]", count = 1 },
    [HARD] = { dice = "d4[0..3]", count = 1 },
  },
  attack_range = 2, target_type = SOFT,
  is_ranged_attack = true, prewent = true,
  defense = { dice = "d6", count = 1 },
}

cards["plane"] = {
  name = "Plane", type = CardType.PLANE,
  cost_initiative = 2, cost_production = 6,
  attack = {
    [SOFT] = { dice = "d10[0..9]", count = 1 },
    [HARD] = { dice = "d8[0..7]", count = 1 },
    [AIR] = { dice = "d8[0..7]", count = 1 },
  },
  attack_range = 3, target_type = AIR,
  defense = { dice = "d6", count = 3 },
}

cards["tank"] = {
  name = "Tank", type = CardType.TANK,
  cost_initiative = 2, cost_production = 5,
  attack = {
    [SOFT] = { dice = "d8[0..7]", count = 1 },
    [HARD] = { dice = "d12[0..11]", count = 1 },
  },
  attack_range = 1, target_type = HARD,
  defense = { dice = "d8", count = 3 },
}

cards["machine_gun"] = {
  name = "Machine gun", type = CardType.WEAPON,
  cost_initiative = 1, cost_production = 4,
  attack = {
    [SOFT] = { dice = "d6[0..5]", count = 2 },
    [AIR] = { dice = "d6[0..5]", count = 1 },
  },
  attack_range = 1, target_type = SOFT,
  defense = { dice = "d6", count = 2 },
}

cards["bazooka"] = {
  name = "Bazooka", type = CardType.WEAPON,
  cost_initiative = 1, cost_production = 3,
  attack = {
    [SOFT] = { dice = "d4[0..3]", count = 1 },
    [HARD] = { dice = "d6[0,0,4,8,12,16]", count = 1 },
  },
  attack_range = 1, target_type = SOFT,
  defense = { dice = "d6", count = 2 },
}

cards["mortar"] = {
  name = "Mortar", type = CardType.ARTILLERY,
  cost_initiative = 1, cost_production = 4,
  attack = {
    [SOFT] = { dice = "d4[0..3]", count = 3 },
  },
  attack_range = 2, target_type = SOFT,
  is_ranged_attack = true,
  defense = { dice = "d4", count = 2 },
}

cards["flak"] = {
  name = "Flak gun", type = CardType.ARTILLERY,
  cost_initiative = 1, cost_production = 3,
  attack = {
    [SOFT] = { dice = "d4[0..3]", count = 1 },
    [AIR] = { dice = "d8[0..7]", count = 2 },
  },
  attack_range = 3, target_type = SOFT,
  defense = { dice = "d6", count = 2 },
}

cards["scout_car"] = {
  name = "Scout car", type = CardType.CAR,
  cost_initiative = 1, cost_production = 4, initiative = 1,
  attack = {
    [SOFT] = { dice = "d6[0..5]", count = 1 },
  },
  attack_range = 2, target_type = HARD,
  defense = { dice = "d6", count = 2 },
}

-- Soldiers: a side that runs out of them has lost.

cards["recruit"] = {
  name = "Recruit", type = CardType.SOLDIER,
  cost_initiative = 1, cost_production = 1,
  allowed_zones = { Zone.FRONT, Zone.SECOND },
  allowed_attachments = { CardType.WEAPON, CardType.ARTILLERY, CardType.CAR },
}

cards["veteran"] = {
  name = "Veteran", type = CardType.SOLDIER,
  cost_initiative = 1, cost_production = 2,
  allowed_zones = { Zone.FRONT, Zone.SECOND, Zone.BACK },
  allowed_attachments = {
    CardType.WEAPON, CardType.ARTILLERY, CardType.CAR,
    CardType.TANK, CardType.PLANE,
  },
}

cards["officer"] = {
  name = "Officer", type = CardType.SOLDIER,
  cost_initiative = 1, cost_production = 3, initiative = 1,
  allowed_zones = { Zone.SECOND, Zone.BACK },
  allowed_attachments = { CardType.WEAPON, CardType.CAR, CardType.PLANE },
}

-- The state: these bring in resources every turn.

cards["farmland"] = {
  name = "Farmland", type = CardType.TERRAIN,
  cost_initiative = 1, cost_production = 1, production = 1,
  allowed_attachments = { CardType.WORKER },
}

cards["worker"] = {
  name = "Worker", type = CardType.WORKER,
  cost_initiative = 1, cost_production = 1, production = 1,
}

cards["town"] = {
  name = "Town", type = CardType.CITY,
  cost_initiative = 2, cost_production = 3,
  initiative = 1, production = 1,
}

cards["radio_post"] = {
  name = "Radio post", type = CardType.BUILDING,
  cost_initiative = 1, cost_production = 4, initiative = 2,
}

rules = {
  starting_hand = 7, hand_limit = 10, draw_per_turn = 2,
  base_initiative = 4, base_production = 3,
  move_initiative = 1, attack_initiative = 1,
  turn_limit = 20, range_penalty = false,
}

-- Decks are drawn from the top, in this order.
decks = {
  armour = {
    "farmland", "recruit", "rifle", "worker", "veteran", "town", "tank",
    "recruit", "artillery", "recruit", "machine_gun", "radio_post", "veteran",
    "flak", "tank", "officer", "scout_car", "recruit", "mortar", "veteran",
    "plane", "recruit", "bazooka", "veteran", "tank", "recruit", "pistol",
    "recruit", "machine_gun", "rifle",
  },
  airborne = {
    "farmland", "recruit", "rifle", "worker", "veteran", "town", "plane",
    "recruit", "bazooka", "recruit", "mortar", "radio_post", "officer",
    "machine_gun", "plane", "recruit", "artillery", "veteran", "bazooka",
    "veteran", "tank", "recruit", "flak", "veteran", "plane", "recruit",
    "pistol", "recruit", "mortar", "rifle",
  },
}
