--[[ A set as designers write them: its own enums in lower case, added members,
     names in several languages, fields of its own, and no rules or decks.
     Набор карт для проверки. 卡牌示例。 ]]

local CardType = {
  SOLDIER = "soldier", WORKER = "worker", WEAPON = "weapon", TANK = "tank", ARTILLERY = "artillery",
  TERRAIN = "terrain", CITY = "city", MECH = "mech",
}
local Faction = { NEUTRAL = "neutral", RED = "red", AMBER = "amber" }
local Zone = { FRONT = "front", SECOND = "second", BACK = "back", STATE = "state" }
local TargetsTypes = { SOFT = "soft", HARD = "hard", AIR = "air" }

local ART = "assets/cards/"
local D6 = "d6[0,1,2,3,4,5]"

local cards = {}

-- Пехота
cards["ополченец"] = {
  name_key = "Ополченец", type = CardType.SOLDIER, faction = Faction.RED,
  cost_initiative = 1, cost_production = 1,
  allowed_zones = { Zone.FRONT },
  allowed_attachments = { CardType.WEAPON, CardType.ARTILLERY, CardType.MECH },
  image = ART .. "militia.png", frame_key = "frame_red",
}

cards["mortar"] = {
  type = CardType.ARTILLERY, faction = Faction.NEUTRAL, cost_initiative = 3, cost_production = 4,
  attack = { [TargetsTypes.SOFT] = { dice = "d4[0,1,2,3]", count = 2 }, [TargetsTypes.AIR] = 0 },
  attack_range = 2, target_type = TargetsTypes.SOFT,
  defense = { dice = "d4[1,2,3,4]", count = 2 },
}
cards.mortar.prewent = true

cards.walker = {
  name_key = "歩行戦車", type = CardType.MECH, faction = Faction.AMBER,
  cost_initiative = 2, cost_production = 2 * 3 + 1,
  attack = { [TargetsTypes.SOFT] = { dice = D6, count = 2 }, [TargetsTypes.HARD] = { dice = D6, count = 3 } },
  attack_range = 1, target_type = TargetsTypes.HARD, is_ranged_attack = false,
  defense = { dice = "d" .. 8, count = 3 },
  lore = { author = 'Zoë', text = [[
It walks.
It "never" stops.]], tags = { "heavy", "loud" } },
}

cards["forêt"] = {
  type = CardType.TERRAIN, production = 1, initiative = 0, image = nil,
  allowed_zones = { Zone.STATE }, allowed_attachments = { CardType.WORKER },
}

cards.woodcutter = { type = CardType.WORKER, cost_initiative = 1, production = 1 };

return cards
