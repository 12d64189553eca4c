// The tower game's rules written the slow, obvious way: an object per creep, and every tower looks at every creep on every tick.
// It knows no commands but building, and gives the state after each tick.

/** The bearings that creeps prefer, in degrees clockwise from east. */
const PREFERRED = [0, 180, 30, -30, 150, -150, 60, -60, 120, -120, 90, -90];

export function centreOf(hex, x, y) {
  if (!hex) return { x, y };
  const shift = (line) => (line % 2 === Number(hex.startsWith("odd")) ? 0.5 : 0);
  const across = (line) => (line * Math.sqrt(3)) / 2 + 1 / Math.sqrt(3) - 0.5;
  return hex.endsWith("r") ? { x: x + shift(y), y: across(y) } : { x: across(x), y: y + shift(x) };
}

export function* referenceGame(level, settings, builds) {
  const width = level.map[0].length;
  const symbols = level.map.join("");
  const place = (tile) => centreOf(level.hex, tile % width, Math.floor(tile / width));
  const apart = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
  const exits = [...symbols].flatMap((symbol, tile) => (symbol === "X" ? [tile] : []));
  const towers = [];
  const touching = [...symbols].map((_, tile) => {
    const bearing = (next) => Math.round((Math.atan2(place(next).y - place(tile).y, place(next).x - place(tile).x) * 180) / Math.PI);
    const near = [...symbols].map((_, next) => next).filter((next) => Math.abs(apart(place(tile), place(next)) - 1) < 1e-6);
    return near.sort((a, b) => PREFERRED.indexOf(bearing(a)) - PREFERRED.indexOf(bearing(b)));
  });
  const beside = (tile) => touching[tile].filter((next) => symbols[next] !== "#" && !towers.some((t) => t.tile === next));
  const flood = () => {
    const found = new Map(exits.map((tile) => [tile, 0]));
    for (const [tile, count] of found) for (const next of beside(tile)) if (!found.has(next)) found.set(next, count + 1);
    return found;
  };
  let steps = flood();
  const downhill = (tile) => beside(tile).find((next) => steps.get(next) < steps.get(tile));

  const arrivals = [];
  let clock = 0;
  for (const wave of level.waves) {
    const start = clock + Math.round(wave.delay * 20);
    for (const group of wave.groups) {
      for (let i = 0; i < group.count; i++) arrivals.push({ group, tick: start + Math.round((group.delay + i * group.spacing) * 20) });
    }
    clock = Math.max(...arrivals.map(({ tick }) => tick));
  }

  let creeps = [];
  let { money, lives } = level;
  const position = ({ from, to, left }) => {
    const [a, b] = [place(from), place(to)];
    const share = left / apart(a, b);
    return { x: b.x - (b.x - a.x) * share, y: b.y - (b.y - a.y) * share };
  };

  for (let tick = 1; ; tick++) {
    for (const { x, y, tower: type } of builds.filter((event) => event.tick === tick - 1)) {
      towers.push({ ...place(y * width + x), tile: y * width + x, type, readyAt: 0, ...settings.towers[type] });
      money -= settings.towers[type].cost;
      steps = flood();
    }
    for (const creep of creeps) {
      creep.left -= (creep.speed / 20) * (tick <= creep.slowUntil ? creep.slowTo : 1);
      if (creep.left > 1e-9) continue;
      if (exits.includes(creep.to)) Object.assign(creep, { health: 0, bounty: 0, leaked: true });
      else Object.assign(creep, { from: creep.to, to: downhill(creep.to), left: creep.left + 1 });
    }
    lives -= creeps.filter((creep) => creep.leaked).length;
    creeps = creeps.filter((creep) => !creep.leaked);
    for (const { group } of arrivals.filter((arrival) => arrival.tick === tick)) {
      const from = symbols.indexOf(String(group.spawn));
      const flying = group.creep === "flying";
      const to = flying ? [...exits].sort((a, b) => apart(place(from), place(a)) - apart(place(from), place(b)))[0] : downhill(from);
      const stats = settings.creeps[group.creep];
      creeps.push({
        ...stats,
        health: stats.health * group.toughness,
        flying,
        from,
        to,
        left: apart(place(from), place(to)),
        slowUntil: 0,
      });
    }
    for (const tower of towers.filter(({ readyAt }) => readyAt <= tick)) {
      const open = creeps.filter((creep) => tower.hitsFlying || !creep.flying);
      const inRange = open.filter((creep) => apart(position(creep), tower) <= tower.range);
      const [target] = inRange.sort((a, b) => a.left + steps.get(a.to) - (b.left + steps.get(b.to)));
      if (!target) continue;
      tower.readyAt = tick + Math.round(tower.reload * 20);
      const aim = position(target);
      const angleTo = ({ x, y }) => Math.atan2(y - tower.y, x - tower.x);
      const isHit = (at) => {
        if (tower.type !== "line") return tower.spread > 0 && apart(at, aim) <= tower.spread;
        const along = apart(at, tower) * Math.cos(angleTo(at) - angleTo(aim));
        return along > 0 && along <= tower.range && Math.abs(apart(at, tower) * Math.sin(angleTo(at) - angleTo(aim))) <= tower.spread;
      };
      for (const creep of open.filter((other) => other === target || isHit(position(other)))) {
        creep.health -= Math.max(1, tower.damage - creep.armour);
        if (tower.slowFor > 0) Object.assign(creep, { slowTo: tower.slowTo, slowUntil: tick + Math.round(tower.slowFor * 20) });
        if (creep.health <= 0) money += creep.bounty;
      }
      creeps = creeps.filter((creep) => creep.health > 0);
    }
    yield { money, lives, health: creeps.map((creep) => creep.health) };
  }
}
