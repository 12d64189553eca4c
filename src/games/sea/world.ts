import { leaseForSea } from "../../engine/sea-lease.js";
import { type Engine, type Point, type RouteCounters, TilesimError, type WorkOptions } from "../../index.js";
import { checkChoice, checkFunction, checkOptions, describe, invalidArgument } from "../../support/checks.js";
import { WORK_OPTIONS } from "../../support/pacer.js";
import { type BuildOptions, buildSea } from "./build.js";
import type { TurnReport } from "./events.js";
import { type CommandResult, ruleOn, type SeaCommand } from "./game/commands.js";
import { type PlayerUpdate, updateFor } from "./game/updates.js";
import { type PlayerStatus, type PlayerView, statusOf, viewOf } from "./game/views.js";
import { publicFlock, type SeaFlock } from "./life/flocks.js";
import { isOver, type Player, type Sea, winnerOf } from "./life/state.js";
import { publicUnits, publish, type SeaUnits } from "./life/units.js";
import { Holdings } from "./map/chart.js";
import type { Port } from "./map/ports.js";
import type { TradeRoute } from "./map/routes.js";
import { hashSea, readSea, writeSea } from "./save/format.js";
import { packHeights } from "./save/heights.js";
import { resolveSeaSettings } from "./settings/resolve.js";
import type { SeaOptions, SeaSettings } from "./settings/types.js";
import { runTurn } from "./turn.js";

/** A sea that wraps both ways, with ports, trading ships and monsters, and players if asked for. Its arrays are live: read them only. */
export interface SeaWorld extends Disposable {
  /** Tiles across. */
  readonly width: number;
  /** Tiles down. */
  readonly height: number;
  /** Every setting in force. `createSeaWorld` builds the same world from them. */
  readonly settings: SeaSettings;
  /** Per tile, row by row: 0 deep water, 1 shallow water, 2 land. */
  readonly terrain: Uint8Array;
  /** Per tile, for shading: 0 to 127 in deep water, 128 to 159 in shallows, 160 to 255 on land. */
  readonly heights: Uint8Array;
  /** One for each island on the ocean. */
  readonly ports: readonly Readonly<Port>[];
  /** The trade routes. */
  readonly routes: readonly TradeRoute[];
  /** Where monsters start and return. */
  readonly grounds: readonly Point[];
  /** The number of trading ships and monsters. The players' ids follow theirs. */
  readonly unitCount: number;
  /** Arrays by unit id. */
  readonly units: SeaUnits;
  /** Empty unless `flocks` is on. The arrays hold until `dispose()`. */
  readonly fish: SeaFlock;
  /** Empty unless `flocks` is on. The arrays hold until `dispose()`. */
  readonly birds: SeaFlock;
  /** Turns finished. */
  readonly turn: number;
  /** A new list of every player's status, by player number. */
  readonly players: PlayerStatus[];
  /** Whether the game has ended. The sea lives on. */
  readonly over: boolean;
  /** The last player afloat. Null until the game is over, and when a lone player sank. */
  readonly winner: number | null;
  /** The route searches of the build and of every turn since. A loaded world starts from 0. */
  readonly counters: RouteCounters;
  /** Runs one turn, and returns what happened. */
  step(): TurnReport;
  /** Gives a player's ship its order for the coming turns, or refuses it. A command that is accepted takes the seat from the computer. */
  command<Command extends SeaCommand>(player: number, command: Command): CommandResult<Command>;
  /** What `command` would answer, with its route, odds or price. It changes nothing. */
  preview<Command extends SeaCommand>(player: number, command: Command): CommandResult<Command>;
  /** What a player has explored and sees now. */
  view(player: number): PlayerView;
  /** What a player learnt in the last turn, as small plain JSON. With `whole`, it has all that they have explored, for one who joins. */
  updateFor(player: number, options?: { whole?: boolean }): PlayerUpdate;
  /** 16 hexadecimal digits. Equal worlds give equal hashes. */
  hash(): string;
  /** The whole state, for `loadSeaWorld`. */
  save(): Uint8Array<ArrayBuffer>;
  /** Returns the world's memory to the engine. Its methods then throw. */
  dispose(): void;
}

function openWorld(sea: Sea, holdings: Holdings): SeaWorld {
  const units = publicUnits(sea.units);
  let isDisposed = false;
  let packedHeights: Uint8Array[] | undefined;

  function open(): Sea {
    if (isDisposed) throw new TilesimError("DISPOSED", "This sea world was disposed. Make a new one.");
    // Throws if the engine was disposed, before a turn is half run.
    void holdings.engine.threads;
    return sea;
  }

  function seatOf(player: number): Player {
    const { players } = open();
    if (Number.isInteger(player) && players[player]) return players[player];
    throw new TilesimError("UNKNOWN_ID", `There is no player ${describe(player)} among this world's ${players.length}.`);
  }

  function dispose(): void {
    isDisposed = true;
    holdings.dispose();
  }

  return {
    width: sea.waters.width,
    height: sea.waters.height,
    settings: sea.settings,
    terrain: sea.terrain,
    heights: sea.heights,
    ports: sea.ports,
    routes: sea.routes,
    grounds: sea.grounds,
    unitCount: sea.units.firstPlayer,
    units,
    fish: publicFlock(sea.flocks?.fish),
    birds: publicFlock(sea.flocks?.birds),
    get turn() {
      return sea.turn;
    },
    get players() {
      return open().players.map((player) => statusOf(sea, player));
    },
    get over() {
      return isOver(sea);
    },
    get winner() {
      return winnerOf(sea, units);
    },
    get counters() {
      const { grid, piloted } = open();
      const { searches, expansions } = grid.counters;
      return { searches: searches + piloted.searches, expansions: expansions + piloted.expansions };
    },
    step() {
      const report = runTurn(open());
      publish(sea.units, units);
      return report;
    },
    command<Command extends SeaCommand>(player: number, command: Command) {
      const { result, order } = ruleOn(open(), player, command);
      if (result.ok) Object.assign(sea.players[player], { order, human: command.type !== "hand-over" });
      return result as CommandResult<Command>;
    },
    preview<Command extends SeaCommand>(player: number, command: Command) {
      return ruleOn(open(), player, command).result as CommandResult<Command>;
    },
    view: (player) => viewOf(sea, seatOf(player)),
    updateFor(player, options = {}) {
      const { whole = false } = checkOptions("the options of updateFor", options, ["whole"]);
      return updateFor(sea, seatOf(player), checkChoice("whole", whole, [false, true]));
    },
    hash: () => hashSea(open()),
    save() {
      packedHeights ??= packHeights(open().heights, sea.waters.width);
      return writeSea(open(), packedHeights);
    },
    dispose,
    [Symbol.dispose]: dispose,
  };
}

async function makeWorld(engine: Engine, make: (holdings: Holdings) => Promise<Sea>): Promise<SeaWorld> {
  const holdings = new Holdings(engine, await leaseForSea(engine));
  try {
    return openWorld(await make(holdings), holdings);
  } catch (error) {
    holdings.dispose();
    throw error;
  }
}

/** Builds a world. The options may come straight from JSON: a wrong one is an error that names it. */
export async function createSeaWorld(engine: Engine, options: SeaOptions & BuildOptions = {}): Promise<SeaWorld> {
  if (typeof options !== "object" || !options || Array.isArray(options))
    throw invalidArgument("The sea world's options", "an object", options);
  const { onProgress, signal, onPhase, ...given } = options;
  if (onPhase !== undefined) checkFunction("onPhase", onPhase);
  const settings = resolveSeaSettings(given);
  return makeWorld(engine, (holdings) => buildSea(holdings, settings, { onProgress, signal, onPhase }));
}

/** Opens what `world.save()` gave, in any engine. The world goes on exactly like one never saved. */
export async function loadSeaWorld(engine: Engine, bytes: Uint8Array, options: WorkOptions = {}): Promise<SeaWorld> {
  checkOptions("the options of loadSeaWorld", options, WORK_OPTIONS);
  // The caller's bytes may change while this waits.
  const copy = bytes instanceof Uint8Array ? new Uint8Array(bytes) : bytes;
  return makeWorld(engine, (holdings) => readSea(holdings, copy, options));
}
