// Draws a view of the duel. It decides nothing: what may be clicked comes from the library's own rules.
import {
  type Card,
  type DuelCommand,
  type DuelView,
  type Fighter,
  type Piece,
  previewCommand,
  type SideView,
  type Zone,
} from "tilesim/cards";
import { byId, create } from "../shared/dom.js";
import { type Selection, whyNotPlay, ZONES } from "./advice.js";
import { coins, icon, percent, span } from "./widgets.js";
import { amount, describeAmounts, describeIncome, faceOf, nameOf } from "./wording.js";

export interface TableControls {
  selection: Selection;
  killChance(defender: Piece): number;
  pickCard(at: number): void;
  pickOwn(piece: Piece): void;
  pickEnemy(piece: Piece): void;
  give(command: DuelCommand): void;
}

const isLegal = (view: DuelView, command: DuelCommand): boolean => previewCommand(view, command).ok;

function combatFacts({ attack, defense, range, kind, spared }: Card | Fighter): HTMLElement[] {
  const facts = Object.entries(attack).map(([target, dice]) => [`vs ${target.toLowerCase()}`, `${dice.min}–${dice.max}`]);
  if (facts.length > 0) facts.push(["range", String(range)]);
  if (defense) facts.push(["defence", `${defense.min}–${defense.max}`]);
  if (kind && kind !== "SOFT") facts.push(["target", kind.toLowerCase()]);
  const rows = facts.map(([label, value]) => span("fact", span("muted", `${label} `), `${value} `));
  return spared ? [...rows, span("good", "no strike back ")] : rows;
}

const incomeFacts = (cards: readonly Card[]): HTMLElement[] => {
  const total = (resource: keyof Card["income"]): number => cards.reduce((sum, { income }) => sum + income[resource], 0);
  return describeIncome({ initiative: total("initiative"), production: total("production") }).map((text) => span("fact good", `${text} `));
};

function drawCard(view: DuelView, card: Card, at: number, controls: TableControls): HTMLElement {
  const obstacle = whyNotPlay(view, card);
  const takes = card.attachments.length > 0 ? [span("muted", `takes ${card.attachments.join(", ").toLowerCase()}`)] : [];
  return create(
    "button",
    {
      type: "button",
      id: `hand-${at}`,
      className: `card ${obstacle ? "" : "playable"}`,
      title: obstacle ?? "",
      ariaPressed: String(controls.selection.card === at),
      onclick: () => controls.pickCard(at),
    },
    span("name", `${card.name} `),
    span("top", icon(card), ...coins(card.cost)),
    span("facts", ...combatFacts(card), ...incomeFacts([card]), ...takes),
  );
}

function drawPiece(view: DuelView, piece: Piece, isOwn: boolean, controls: TableControls): HTMLElement {
  const { card, units, target } = controls.selection;
  const inHand = card === undefined ? undefined : view.hand[card];
  const isHost = isOwn && inHand !== undefined && isLegal(view, { type: "attach", card: inHand.id, piece: piece.id });
  const isTarget = !isOwn && isLegal(view, { type: "attack", attackers: units, defender: piece.id });
  const shown = faceOf(piece);
  const others = shown === piece.card ? piece.attached : [piece.card, ...piece.attached.slice(1)];
  const done = [piece.moved && "moved", piece.attacked && "attacked"].filter(Boolean);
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
    span(
      "facts",
      ...(others.length > 0 ? [span("muted", `${others.map(({ name }) => name).join(", ")} `)] : []),
      ...(piece.fighter ? combatFacts(piece.fighter) : []),
      ...incomeFacts([piece.card, ...piece.attached]),
    ),
    ...(done.length > 0 ? [span("done", `${done.join(", ")} `)] : []),
    ...(isTarget ? [span("chance", percent(controls.killChance(piece)), span("unseen", " to destroy"))] : []),
  );
}

/** The button that puts the picked card, or moves the picked unit, into this zone, if the rules allow it. */
function zoneOffer(view: DuelView, zone: Zone, { selection: { card, units, target }, give }: TableControls): HTMLElement[] {
  const command: DuelCommand =
    card === undefined ? { type: "move", piece: units[0], zone } : { type: "play", card: view.hand[card].id, zone };
  const verdict = previewCommand(view, command);
  if (units.length > 1 || target !== undefined || !verdict.ok) return [];
  const label =
    command.type === "play" ? [`Play in ${zone}`] : [`Move to ${zone} `, create("small", {}, describeAmounts(verdict.cost) || "free")];
  return [create("button", { type: "button", className: `offered ${command.type}`, onclick: () => give(command) }, ...label)];
}

function drawSide(view: DuelView, side: SideView, controls: TableControls): HTMLElement {
  const isOwn = side === view.own;
  const title = isOwn ? "You" : "Computer";
  const purse = (resource: keyof SideView["income"]): HTMLElement =>
    span(
      "purse",
      span(`coin ${resource}`, amount(side.resources[resource])),
      ` ${resource} `,
      span("muted", `+${amount(side.income[resource])} a turn`),
    );
  const counts = span("muted counts", `board worth ${amount(side.boardValue)} · hand ${side.handSize} · deck ${side.deckSize}`);
  const zones = ZONES.map((zone) =>
    create(
      "div",
      { className: `zone ${zone.toLowerCase()}`, role: "group", ariaLabel: `${title}: ${zone}` },
      span("zone-name", zone),
      create(
        "div",
        { className: "pieces" },
        ...side.board.filter((piece) => piece.zone === zone).map((piece) => drawPiece(view, piece, isOwn, controls)),
      ),
      ...(isOwn ? zoneOffer(view, zone, controls) : []),
    ),
  );
  const summary = create("div", { className: "row summary" }, create("h2", {}, title), purse("initiative"), purse("production"), counts);
  return create("div", { className: `side ${isOwn ? "own" : "enemy"}` }, summary, create("div", { className: "zones" }, ...zones));
}

/** Each zone scrolls by itself. It stays where it was, unless that would hide its first marked piece. */
function scrollZone(pieces: Element, scrollTop: number): void {
  pieces.scrollTop = scrollTop;
  const marked = pieces.querySelector<HTMLElement>('[aria-pressed="true"]') ?? pieces.querySelector<HTMLElement>(".offered");
  if (!marked) return;
  const lowest = marked.offsetTop + marked.offsetHeight - pieces.clientHeight;
  pieces.scrollTop = Math.min(Math.max(scrollTop, lowest), marked.offsetTop);
}

export function drawTable(view: DuelView, controls: TableControls): void {
  const table = byId("table", HTMLElement);
  const { card, units } = controls.selection;
  const scrolled = Array.from(table.querySelectorAll(".pieces"), ({ scrollTop }) => scrollTop);
  table.classList.toggle("placing", card !== undefined);
  table.classList.toggle("commanding", units.length > 0);
  table.replaceChildren(drawSide(view, view.own, controls), drawSide(view, view.enemy, controls));
  byId("hand", HTMLElement).replaceChildren(...view.hand.map((each, at) => drawCard(view, each, at, controls)));
  for (const [i, pieces] of table.querySelectorAll(".pieces").entries()) scrollZone(pieces, scrolled[i] ?? 0);
}
