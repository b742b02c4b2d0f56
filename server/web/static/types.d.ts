// The answers of the API, as docs/api.md describes them.
// Only the type checker reads this file.

type View = import("preact").ComponentChildren;
type Level = "casual" | "perfect";
type Values = Record<string, unknown>;
type Message = { message: string; values: Values };
type Change = { id: number; type: string; undone: string | null };
type Named = { name: string; computer?: Level | null };
type Progress = { kind: string; progress: number };

interface State {
  version: number;
  situation: number;
  mount: "above" | "below";
  asks_mount: boolean;
  game: Game | null;
  last: Change | null;
  news: (Message & { id: number })[];
  happened: { id: number; name: string; player: string | null }[];
  camera: boolean;
  pressed: string[];
  notice: (Message & { id: number }) | null;
  cue: { id: number; name: string } | null;
  trouble: Message[];
  panel: boolean;
  chooser: {
    kind: string | null;
    players: number;
    computers: number;
    kinds: string[];
    presets: Record<string, string | null>;
  } | null;
  coach: Progress | null;
  asking_code: string | null;
  key_changes: number;
}

interface Player extends Named {
  id: number;
  status: "playing" | "sitting_out" | "out" | "left";
}

interface Game {
  id: number;
  kind: string;
  preset: string | null;
  rules: Record<string, RuleValue>;
  players: Player[];
  score_field: { key: string; title: string };
  turn: number | null;
  finished: boolean;
  paused: boolean;
  winners: number[];
  actions: string[];
  round: number;
  typing: { seat: number; counts: number[] } | null;
  correcting: { seat: number; faces: number[] } | null;
  unclear?: { known: number[] } | null;
  picture: string | null;
  photo: boolean;
  by_computer: boolean;
  on_screen: boolean;
}

type RuleValue = string | number | boolean | null;

interface HouseRule {
  key: string;
  label: string;
  default: RuleValue;
  choices?: { value: RuleValue; label: string }[];
  min?: number;
  max?: number;
  needs_known_throws?: boolean;
  folded: boolean;
  only_with?: Record<string, RuleValue> | null;
}

type MoveField = { key: string; takes: "number" | "text" | "faces"; required: boolean };

interface Kind {
  kind: string;
  family: string;
  title: string;
  min_players: number;
  max_players: number;
  summary: string;
  secret: boolean;
  moves: Record<string, MoveField[] | undefined>;
  max_name_length: number;
  computers: Level[];
  scorings: { unit: string; label: string }[];
  rules: HouseRule[];
  presets: { key: string; title: string; rules: Record<string, RuleValue>; terms: Record<string, string> }[];
}

interface StoredGame {
  id: number;
  kind: string;
  preset: string | null;
  started: string;
  finished: boolean;
  date: string;
  on_paper: boolean;
  exported?: number | null;
  copy_of?: string | null;
  discarded?: boolean;
  superseded_by?: number | null;
  solving?: Progress | null;
  rules: Record<string, RuleValue>;
  scored_in: string;
  players: (Named & { score: number; place: number })[];
  winners: number[];
}

interface Standing extends Named {
  rank: number | null;
  games: number;
  wins: number;
  alone: number;
  win_rate: number;
  ahead_rate: number;
  rating: number | null;
  has_figures: boolean;
}

/** A turn with open dice, in a stored game. */
interface OpenTurn {
  round: number;
  seat: number;
  throws: { held: number[]; dice: number[]; on_screen?: boolean }[];
  points: number;
  edited?: boolean;
}

type Slip = {
  round: number;
  throw: number | null;
  aside_points?: number;
  dice: number[];
  chosen: object;
  best: object;
  cost: number;
};
type Account = {
  total: number;
  luck: number;
  choices: number;
  expected?: number;
  unplayed?: number;
  judged: number;
  turns: number;
  turns_seen: number;
  costliest: Slip[];
};
type Review = { expected: number; players: Account[] };

/** Makes a move, on the table or in a stored game. True if the table took it. */
type SendMove = (type: string, details: object) => Promise<boolean>;

/** Where a dialog's move goes, and whether what the dialog asks about still stands. */
type MoveTarget = { send: SendMove; isCurrent?: () => boolean };

/** A heading, and a row's content under it. */
type Column<Row> = [string, (row: Row) => View];

/** The default export of games/<family>/game.js, which is all that the pages know of a game. */
interface Family<G = Game, Stored = StoredGame, Row = Standing> {
  /** A sentence and some faces, for choosing it. */
  describe(kind: string, described: Kind): { blurb: string; emblem: number[] };
  /** Short texts for the header. */
  status(game: G): string[];
  /** The scoreboard. game.css lays it out for `.wide` and `.narrow` screens. */
  view(game: G): View;
  /** What stands over a game with a result, if that names a loser. It gets no crown and no confetti. */
  headline?(game: G): string;
  /** Whether rounds were played after the dice that were last shown, so that those did not end the game. */
  diceAreOld?(game: G): boolean;
  /** On a phone it fills the screen exactly, and scrolls inside itself if it must. */
  fitsScreen?: boolean;
  /** Keepers are left out when a throw is typed, so the number of faces may vary. */
  typesThrownDice?: boolean;
  /** The names in `happened` that the scoreboard shows by itself. Any other is told in a toast. */
  plain: string[];
  /** What to show for a beat before `game`, while the first of the news is called. */
  suspense?(old: G, game: G, change: Change): G | null;
  /** Its own entries in the menu. */
  menu?(game: G): View;
  /** Its part of the recap page. */
  report(record: Stored, putRight: SendMove): View;
  /** What everyone did: a list item for each round. `game` is the same game, if it is on the table. */
  turns(record: Stored, target: MoveTarget, game: G | null): View[];
  /** Its own columns in the standings. */
  columns: Column<Row>[];
  /** For the simulated table. */
  demo: { secret: boolean; tip(game: G, atSeat: boolean): string };
}

declare module "*/families.js" {
  const families: Record<string, Family>;
  export default families;
}

declare module "*/messages.js" {
  const messages: Record<string, string | string[]>;
  export default messages;
}
