// The parts of results.json that the scripts read, and what report/html.cpp adds to it.

interface Estimate { median: number; low: number; high: number }

interface Change { verdict: string; ratio?: number; low?: number; high?: number; identical?: boolean; allowed?: boolean }
interface TimedChange extends Change { ratio: number; low: number; high: number }

interface StageCost { line: string; instructions: number; cycles?: number; loops?: number }
interface Pass { name: string; repeats?: number; time_ns?: Estimate; cost?: Record<string, Record<"vertex" | "fragment", StageCost>> }
type PictureKind = "reference" | "actual" | "difference" | "before";

interface Case {
  id: string;
  status: string;
  outcome?: string;
  message?: string;
  variant?: string;
  mesh?: string;
  point?: Record<string, string>;
  size?: number[];
  renderer?: string;
  reference_renderer?: string;
  images?: Partial<Record<PictureKind, string>>;
  comparison?: { differing_pixels: number; largest_difference: number; score: number };
  tolerance?: string;
  where?: number[];
  changed_within_tolerance?: boolean;
  changed_inputs?: string[];
  non_finite?: { first: number[]; waiver?: string };
  undefined?: { first: number[]; waiver?: string }[];
  accept?: string;
  time_ns?: Estimate;
  ns_per_pixel?: number;
  compile?: { compile_and_link_ms: number; first_draw_ms: number; cache: string };
  passes?: Pass[];
  ranking?: string;
  group?: string;
  rank?: number;
  rank_unsettled?: boolean;
  slopes?: { input: string; rank: number; ns_per_pixel: Estimate }[];
  quality?: { aliasing: number; flicker: number };
  finding?: { standing: string };
  against?: Change;
  versions?: { commit: string; relative: Estimate }[];
  drift?: Change;
  /** Its position among the cases of all devices, and the script that holds its pixels. */
  number: number;
  bundle: number;
}
interface TimedCase extends Case { time_ns: Estimate }

interface Commit { commit: string; subject?: string; steps: (Change & { id: string })[]; errors?: { text: string }[] }
interface Table { title: string; rows: string[][] }
interface Cause { title: string; cases: number[]; changed: string[]; accept: string }
interface Words { tables: Table[]; causes: Cause[]; waived: string[]; undefined: Record<string, string[]> }

interface Run {
  toonbench?: string;
  command?: string;
  suite?: string;
  date?: string;
  device?: { renderer: string; version?: string; software?: boolean };
  timer?: { method: string; trials?: { method: string; passed: boolean; detail: string }[] };
  compilers?: { gpu: string }[];
  shard?: { index: number; count: number };
  cut_short?: string;
  against?: { name: string; threshold: number; added?: string[]; removed?: string[] };
  study?: { title?: string; baseline?: string; conclusions?: string[]; recommendations?: Record<"where" | "method" | "reason" | "sureness", string>[] };
  history?: Commit[];
  groups?: { name: string; rounds: number; noise_floor: number }[];
  notes?: string[];
  orphans?: string[];
  cases: Case[];
  other_devices?: Run[];
  words: Words;
}

type Content = Node | string | false | null | undefined | Content[];
type Attributes = Record<string, string | number | boolean | ((event: any) => unknown)>;

interface BarRow {
  label: string;
  text: string;
  interval?: number[];
  /** Values that the axis must take in. */
  reach?: number[];
  shaded?: boolean;
  bars: { from: number; to: number; colour: string; tip?: string }[];
}
interface Series { name: string; points: { x: number; y: number }[] }
type Format = (value: number) => string;

/** What the page shows. All of it is in the address, after the '#'. */
type Place = Record<"device" | "q" | "mark" | "ranking" | "case" | "among" | "view", string>;
