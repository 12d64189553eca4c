// Draws a view of the duel. It decides nothing: what may be clicked comes from the library's own rules.
import {
  type Card,
  type DuelCommand,
  type DuelView,
  type Fighter,
  type Piece,
  previewCommand,
  type Resources,
  type SideView,
  type Zone,
} from "tilesim/cards";
import { byId, create } from "../shared/dom.js";
import { icon, percent, span } from "./widgets.js";
import { amount, describeIncome, nameOf } from "./wording.js";

const ZONES: Zone[] = ["STATE", "BACK", "SECOND", "FRONT"];

/** What the visitor has picked so far: a place in the hand, or units and perhaps their target. */
export interface Selection {
  card?: number;
  units: number[];
  target?: number;
}

export interface TableControls {
  selection: Selection;
  killChance(defender: Piece): number;
  pickCard(at: number): void;
  pickOwn(piece: Piece): void;
  pickEnemy(piece: Piece): void;
  give(command: DuelCommand): void;
}

const isLegal = (view: DuelView, command: DuelCommand): boolean => previewCommand(view, command).ok;

/** Every command that would play this card, legal or not. */
export function waysToPlay(view: DuelView, { id, zones, type }: Card): DuelCommand[] {
  const hosts = view.own.board.filter(({ card }) => card.attachments.includes(type ?? ""));
  return [
    ...zones.map((zone): DuelCommand => ({ type: "play", card: id, zone })),
    ...hosts.map((host): DuelCommand => ({ type: "attach", card: id, piece: host.id })),
  ];
}

function combatFacts({ attack, defense, range, kind, spared }: Card | Fighter): HTMLElement[] {
  const facts = Object.entries(attack).map(([target, dice]) => [`vs ${target.toLowerCase()}`, `${dice.min}–${dice.max}`]);
  if (facts.length > 0) facts.push(["range", String(range)]);
  if (defense) facts.push(["defence", `${defense.min}–${defense.max}`]);
  if (kind && kind !== "SOFT") facts.push(["target", kind.toLowerCase()]);
  const rows = facts.map(([label, value]) => span("fact", span("muted", `${label} `), `${value} `));
  return spared ? [...rows, span("good", "no strike back ")] : rows;
}

/** A purse or a price, as two coins. */
export function coins(resources: Resources): HTMLElement[] {
  return Object.entries(resources).map(([name, value]) => span(`coin ${name}`, amount(value), span("unseen", ` ${name} `)));
}

const incomeFacts = (cards: readonly Card[]): HTMLElement[] => {
  const total = (resource: keyof Card["income"]): number => cards.reduce((sum, { income }) => sum + income[resource], 0);
  return describeIncome({ initiative: total("initiative"), production: total("production") }).map((text) => span("fact good", `${text} `));
};

function drawCard(view: DuelView, card: Card, at: number, controls: TableControls): HTMLElement {
  const playable = waysToPlay(view, card).some((command) => isLegal(view, command));
  const takes = card.attachments.length > 0 ? [span("muted", `takes ${card.attachments.join(", ").toLowerCase()}`)] : [];
  return create(
    "button",
    {
      type: "button",
      id: `hand-${at}`,
      className: `card ${playable ? "playable" : ""}`,
      ariaPressed: String(controls.selection.card === at),
      onclick: () => controls.pickCard(at),
    },
    span("name", `${card.name} `),
    span("top", icon(card), ...coins(card.cost)),
    ...combatFacts(card),
    ...incomeFacts([card]),
    ...takes,
  );
}

function drawPiece(view: DuelView, piece: Piece, isOwn: boolean, controls: TableControls): HTMLElement {
  const { card, units, target } = controls.selection;
  const inHand = card === undefined ? undefined : view.hand[card];
  const isHost = isOwn && inHand !== undefined && isLegal(view, { type: "attach", card: inHand.id, piece: piece.id });
  const isTarget = !isOwn && isLegal(view, { type: "attack", attackers: units, defender: piece.id });
  const shown = (piece.fighter && piece.attached[0]) || piece.card;
  const others = [piece.card, ...piece.attached].toSpliced(shown === piece.card ? 0 : 1, 1);
  return create(
    "button",
    {
      type: "button",
      id: `piece-${piece.id}`,
      className: `piece ${isHost || isTarget ? "offered" : ""} ${piece.attacked ? "spent" : ""}`,
      ariaPressed: String(units.includes(piece.id) || target === piece.id),
      onclick: () => (isOwn ? controls.pickOwn(piece) : controls.pickEnemy(piece)),
    },
    span("top", icon(shown), span("name", `${nameOf(piece)} `)),
    ...(others.length > 0 ? [span("muted", `${others.map(({ name }) => name).join(", ")} `)] : []),
    ...(piece.fighter ? combatFacts(piece.fighter) : []),
    ...incomeFacts([piece.card, ...piece.attached]),
    ...(isTarget ? [span("chance", percent(controls.killChance(piece)), span("unseen", " to destroy"))] : []),
  );
}

/** The button that puts the picked card, or moves the picked unit, into this zone, if the rules allow it. */
function zoneOffer(view: DuelView, zone: Zone, { selection: { card, units }, give }: TableControls): HTMLElement[] {
  const command: DuelCommand =
    card === undefined ? { type: "move", piece: units[0], zone } : { type: "play", card: view.hand[card].id, zone };
  if (units.length > 1 || !isLegal(view, command)) return [];
  const text = `${command.type === "play" ? "Play in" : "Move to"} ${zone}`;
  return [create("button", { type: "button", className: `offered ${command.type}`, onclick: () => give(command) }, text)];
}

function drawSide(view: DuelView, side: SideView, controls: TableControls): HTMLElement {
  const isOwn = side === view.own;
  const title = isOwn ? "You" : "Computer";
  const purse = (resource: keyof SideView["income"]): HTMLElement =>
    span(
      "purse",
      span(`coin ${resource}`, amount(side.resources[resource])),
      ` ${resource} `,
      span("muted", `+${amount(side.income[resource])}`),
    );
  const counts = span("muted", `board ${amount(side.boardValue)} · hand ${side.handSize} · deck ${side.deckSize}`);
  const zones = ZONES.map((zone) =>
    create(
      "div",
      { className: `zone ${zone.toLowerCase()}`, role: "group", ariaLabel: `${title}: ${zone}` },
      span("zone-name", zone),
      ...side.board.filter((piece) => piece.zone === zone).map((piece) => drawPiece(view, piece, isOwn, controls)),
      ...(isOwn ? zoneOffer(view, zone, controls) : []),
    ),
  );
  const summary = create("div", { className: "row summary" }, create("h2", {}, title), purse("initiative"), purse("production"), counts);
  return create("div", { className: `side ${isOwn ? "own" : "enemy"}` }, summary, create("div", { className: "zones" }, ...zones));
}

export function drawTable(view: DuelView, controls: TableControls): void {
  byId("table", HTMLElement).replaceChildren(drawSide(view, view.own, controls), drawSide(view, view.enemy, controls));
  byId("hand", HTMLElement).replaceChildren(...view.hand.map((card, at) => drawCard(view, card, at, controls)));
}
