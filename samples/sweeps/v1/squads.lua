cards.recruit = { type = CardType.SOLDIER, cost_initiative = 1, cost_production = 1, allowed_zones = { Zone.FRONT } }
decks = { pair = { "recruit", "recruit" }, trio = { "recruit", "recruit", "recruit" } }
