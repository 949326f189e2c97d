// The parts of results.json that typed scripts read, and what they use of the other scripts.

interface Estimate { median: number; low: number; high: number }

interface Change { verdict: string; ratio?: number; low?: number; high?: number; identical?: boolean; allowed?: boolean }
interface TimedChange extends Change { ratio: number; low: number; high: number }

interface Case {
  id: string;
  status: string;
  images?: { reference?: string; before?: string };
  against?: Change;
  versions?: { commit: string; relative: Estimate }[];
  drift?: Change;
  passes?: { name: string; cost?: Record<string, Record<"vertex" | "fragment", { line: string }>> }[];
}

interface Commit { commit: string; subject?: string; steps: (Change & { id: string })[]; errors?: { text: string }[] }

interface Run { cases: Case[]; cut_short?: string; against?: { name: string; threshold: number }; history?: Commit[] }

interface Table { title: string; rows: string[][] }

type Content = Node | string | false | undefined | Content[];
type Attributes = Record<string, string | number>;

interface BarRow { label: string; text: string; interval?: number[]; reach?: number[]; bars: { from: number; to: number; colour: string }[] }

declare const chartWidth: number;
declare function html(tag: string, attributes?: Attributes, ...children: Content[]): HTMLElement;
declare function svg(tag: string, attributes?: Attributes, ...children: Content[]): SVGElement;
declare function paged<T>(items: T[], pageSize: number, render: (item: T) => Content): Content[];
declare function isBad(each: Case): boolean;
declare function percent(ratio: number): string;
declare function threeDigits(value: number): string;
declare function pictureUrl(path: string): string;
declare function colour(index: number): string;
declare function figure(title: string, note: string, ...content: Content[]): HTMLElement;
declare function canvasFor(title: string, height: number, ...content: Content[]): SVGElement;
declare function barChart(title: string, note: string, rows: BarRow[], format: (value: number) => string): HTMLElement;
declare function linearScale(low: number, high: number, from: number, to: number): ((value: number) => number) & { ticks: number[] };
