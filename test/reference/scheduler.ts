/** The scheduler's rules, word for word: every actor is visited in every step. */
export class LiteralScheduler {
  actors = new Map();

  add(id, { speed, ap = 0 }) {
    this.actors.set(id, { speed, turnSpeed: 0, ap, effects: new Map() });
  }
  remove = (id) => this.actors.delete(id);
  has = (id) => this.actors.has(id);
  ap = (id) => this.actors.get(id).ap;
  setAp = (id, ap) => Object.assign(this.actors.get(id), { ap });
  setSpeed = (id, speed) => Object.assign(this.actors.get(id), { speed });
  addEffect = (id, effect) => this.actors.get(id).effects.set(effect.kind, { ...effect, steps: 0, sawTurnStart: false });
  removeEffect = (id, kind) => this.actors.get(id).effects.delete(kind);

  runTurn(act, onTick) {
    const players = [...this.actors].sort(([a], [b]) => a - b);
    for (const [, actor] of players) {
      actor.turnSpeed = actor.speed;
      for (const effect of actor.effects.values()) effect.sawTurnStart = true;
    }
    const steps = Math.max(0, ...players.map(([, actor]) => actor.speed));
    for (let step = 0; step < steps; step++) {
      for (const [id, actor] of players) {
        if (this.actors.get(id) !== actor || step >= actor.turnSpeed) continue;
        if (actor.ap >= 0) {
          const cost = act(id, step);
          actor.ap -= cost;
        }
        actor.ap++;
        for (const effect of actor.effects.values()) effect.steps++;
      }
      this.tick(players, (effect) => effect.steps === effect.everySteps, onTick);
    }
    this.tick(players, (effect) => !effect.everySteps && effect.sawTurnStart, onTick);
  }

  tick(players, isDue, onTick) {
    for (const [id, actor] of players) {
      for (const kind of [...actor.effects.keys()].sort()) {
        const effect = actor.effects.get(kind);
        if (this.actors.get(id) !== actor || !effect || !isDue(effect)) continue;
        effect.steps = 0;
        if (--effect.ticks === 0) actor.effects.delete(kind);
        onTick(id, kind, effect.ticks);
      }
    }
  }
}
