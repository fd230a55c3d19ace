// Places the pages of a map in layers, by their distance from the first, and bends each link around the boxes in its way.

import type { MapPage } from '../shapes.js';

export const BOX = { width: 106, height: 50 };
const MARGIN = 20;
const BETWEEN_LAYERS = 46;
const IN_LAYER = 16;
const BENDS = [0, ...[40, 80, 110, 140, 170, 200, 240].flatMap((bend) => [bend, -bend])];
const SAMPLES = 60;

interface Point {
  x: number;
  y: number;
}

export interface Link {
  from: string;
  to: string;
  bothWays: boolean;
  path: string;
}

export interface Layout {
  width: number;
  height: number;
  /** The centre of each page's box. */
  centres: Map<string, Point>;
  links: Link[];
}

/** Pages that nothing leads to begin in the first layer. */
function layersOf(exits: Map<string, Set<string>>): string[][] {
  const layers: string[][] = [];
  const met = new Set<string>();
  for (const start of exits.keys()) {
    for (let front = met.has(start) ? [] : [start], depth = 0; front.length > 0; depth++) {
      for (const id of front) met.add(id);
      layers[depth] = [...(layers[depth] ?? []), ...front];
      front = [...new Set(front.flatMap((id) => [...(exits.get(id) ?? [])]))].filter((id) => !met.has(id));
    }
  }
  return layers;
}

const covers = (centre: Point, { x, y }: Point) =>
  Math.abs(x - centre.x) < BOX.width / 2 + 6 && Math.abs(y - centre.y) < BOX.height / 2 + 4;

function route(from: Point, to: Point, { centres, width, height }: Omit<Layout, 'links'>): string {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const boxes = [...centres.values()];
  let best = { faults: Number.POSITIVE_INFINITY, points: [from] };
  for (const bend of BENDS) {
    const across = { x: ((to.y - from.y) / length) * bend, y: ((from.x - to.x) / length) * bend };
    const points = Array.from({ length: SAMPLES }, (_, at) => {
      const [t, bulge] = [at / SAMPLES, 2 * (at / SAMPLES) * (1 - at / SAMPLES)];
      return { x: from.x + (to.x - from.x) * t + across.x * bulge, y: from.y + (to.y - from.y) * t + across.y * bulge };
    }).filter((point) => !covers(from, point) && !covers(to, point));
    const isOutside = ({ x, y }: Point) => x < 2 || y < 2 || x > width - 2 || y > height - 2;
    const faults = points.filter((point) => isOutside(point) || boxes.some((box) => covers(box, point))).length;
    const [start = from, end = from] = [points[0], points.at(-1)];
    // Between close neighbours a straight link has no room for its arrows.
    if (Math.hypot(end.x - start.x, end.y - start.y) >= 22 && faults < best.faults) best = { faults, points };
    if (best.faults === 0) break;
  }
  return `M${best.points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}`;
}

/** Layers run from left to right if they fit the width so, and otherwise downwards, wrapping where they must. */
export function layOut(pages: MapPage[], available: number): Layout {
  const exits = new Map(pages.map(({ id }) => [id, new Set<string>()]));
  for (const { id, actions } of pages) for (const { goTo } of actions) if (goTo && goTo !== id && exits.has(goTo)) exits.get(id)?.add(goTo);

  const width = Math.max(available, BOX.width + 2 * MARGIN);
  const layers = layersOf(exits);
  const centres = new Map<string, Point>();
  const offset = (at: number, count: number, step: number) => (at - (count - 1) / 2) * step;
  const deepest = Math.max(1, ...layers.map((layer) => layer.length));
  let height: number;
  if (width >= 480 && layers.length * (BOX.width + BETWEEN_LAYERS) <= width && deepest <= 4) {
    const step = { x: Math.min(width / layers.length, BOX.width + 2 * BETWEEN_LAYERS), y: BOX.height + BETWEEN_LAYERS };
    height = deepest * step.y + 3 * MARGIN;
    for (const [column, layer] of layers.entries())
      for (const [row, id] of layer.entries())
        centres.set(id, { x: width / 2 + offset(column, layers.length, step.x), y: height / 2 + offset(row, layer.length, step.y) });
  } else {
    const most = Math.max(1, Math.floor((width - MARGIN + IN_LAYER) / (BOX.width + IN_LAYER)));
    const rows = layers.flatMap((layer) =>
      Array.from({ length: Math.ceil(layer.length / most) }, (_, at) => layer.slice(at * most, (at + 1) * most)),
    );
    const step = {
      x: Math.min((width - MARGIN + IN_LAYER) / Math.min(most, deepest), BOX.width + BETWEEN_LAYERS),
      y: BOX.height + BETWEEN_LAYERS,
    };
    height = rows.length * step.y + MARGIN;
    for (const [at, row] of rows.entries())
      for (const [column, id] of row.entries())
        centres.set(id, { x: width / 2 + offset(column, row.length, step.x), y: height / 2 + offset(at, rows.length, step.y) });
  }

  const links: Link[] = [];
  for (const [from, targets] of exits) {
    for (const to of targets) {
      const bothWays = exits.get(to)?.has(from) === true;
      if (bothWays && to < from) continue;
      links.push({ from, to, bothWays, path: route(centres.get(from) as Point, centres.get(to) as Point, { centres, width, height }) });
    }
  }
  return { width, height, centres, links };
}
