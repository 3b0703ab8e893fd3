// What Python answers with. orbis_cli/render/page/ makes these, and orbis_cli/web/requests.py reads a request.

type Ask = Record<string, unknown>;
type Change = Record<string, unknown>;
type Words = Record<string, string>;

interface Sign {
  icon?: string;
  art?: string;
  cubes?: string;
  tiles?: string;
  text?: string;
  cell?: number;
  trade?: [string, string];
}

interface Tile {
  colour: string;
  art: string;
  points: number;
  effect: Sign[];
}

interface God {
  id: string;
  number: number;
  name: string;
  points: number;
  effect: Sign[];
}

interface Piece {
  key: string;
  about: string;
  marks: string[];
  dim?: boolean;
  change?: Change | null;
}

interface Card extends Piece {
  cubes: string;
  tile?: Tile;
  cost?: string;
  waived?: string;
  flag?: string | null;
}

interface Slot {
  name: string;
  row: number;
  x: number;
  about: string;
  tile?: Tile;
  state?: string;
  takes?: string;
  marks?: string[];
}

interface Player {
  name: string;
  points: number;
  summary: string;
  toMove: boolean;
  wins: boolean;
  isBot: boolean;
  hand: { cubes: string; infinity: string; about: string };
  temple: { symbols: number; points: number; about: string };
  god: { god: God; state: string; about: string } | null;
  slots: Slot[];
}

interface Table {
  market: Card[];
  gods: ((Piece & { god: God }) | null)[];
  players: Player[];
  last: { seat: number; from: string; to: string } | null;
}

interface Pickable {
  label: string;
  change: Change | null;
  on: boolean | null;
  signs?: Sign[];
}

interface Draft {
  choice: Change;
  piece: string;
  warning: string;
  receipt: string;
  lesson?: string | null;
  about: string;
  rows: { key: string; label?: string; picked?: Sign[]; options: Pickable[] }[];
  burnt: [string, number][];
  hand: string;
  move: string | null;
  label: string;
  tile?: Tile;
  spread?: { colour: string; cells: number[] };
  slots?: (Pickable & { name: string; points: string })[];
  flip?: { on: boolean; change: Change | null };
}

interface ButtonBlock {
  kind: "button";
  label: string;
  request: Ask;
  look: string;
  detail: string | null;
  mark?: string | null;
}

type Block =
  | ButtonBlock
  | { kind: "share"; text: string; label: string; copied: string; selected: string }
  | { kind: "download"; label: string; name: string; text: string }
  | { kind: "upload"; label: string; request: Ask }
  | { kind: "text"; text: string; look: string; mark?: string }
  | { kind: "field"; name: string; label: string; longest: number; value: string }
  | { kind: "table"; rows: string[][]; look: string }
  | { kind: "fold"; label: string; blocks: Block[]; open: boolean; group: string | null }
  | { kind: "chart"; label: string; names: string[]; rows: number[][]; first: number; unit: string };

interface Game {
  name: string;
  title: string;
  subtitle: string;
  table: Table;
  focus: number;
  news: Block[];
  self: Ask;
  tools?: { icon: string; label: string; request: Ask | null }[];
  home?: Ask;
  leave?: ButtonBlock;
  steps?: { at: number; last: number; request: Ask };
  recap?: Game[];
  seen?: number;
  mine?: boolean;
  prompt?: string;
}

interface Answer {
  game?: Game;
  start?: Block[];
  sheet?: { title: string; blocks: Block[] };
  draft?: Draft;
  stamp?: string;
  address?: string;
}

interface Taps {
  send(request: Ask): void;
  choose(change: Change): void;
  explain(about: string): void;
  watch(seat: number): void;
  cancel(): void;
  play(): void;
}
