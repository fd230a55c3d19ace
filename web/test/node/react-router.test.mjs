import assert from 'node:assert/strict';
import { test } from 'node:test';
import { matchRoutes } from 'react-router';
import { buildNavigationGraph, fromReactRouter, matchRoute } from '../../dist/index.js';
import { seeded } from '../support/random.mjs';

/** Checks that each path leads to the page of the route that React Router picks, and returns how many led to any. */
function compare(routes, paths) {
  const [names, pageOf] = [new Map(), new Map()];
  const nameOf = (route, address) => {
    if (!names.has(address)) names.set(address, `page${names.size}`);
    return pageOf.set(route, names.get(address)).get(route);
  };
  const source = fromReactRouter(routes, { nameOf });
  const { pages } = buildNavigationGraph('app', { sources: [source], pages: { other: {} } }).spec;
  return paths.filter((path) => {
    const wanted = pageOf.get(matchRoutes(routes, path)?.at(-1).route);
    const found = matchRoute(pages, path);
    assert.equal(found, wanted, `${path} is ${pages[found]?.route}, not ${pages[wanted]?.route}, in ${JSON.stringify(routes)}`);
    return found;
  }).length;
}

const flat = (...paths) => paths.map((path) => ({ path }));

for (const [name, routes, paths] of [
  ['optional segments', flat(':lang?/about', 'en?/shop', ':id'), '/about /fr/about /shop /en/shop /fr/shop /en'],
  ['splats', flat('files/*', ':a/:b/:c', '*'), '/ /files /files/a /files/a/b /files/a/b/c /other'],
  ['children of a splat', [{ path: 'files/*', children: [{ index: true }, { path: 'new' }] }], '/files /files/new /files/a/new'],
  ['letter case', [{ path: 'Shop', caseSensitive: true, children: flat('cart') }, ...flat('café')], '/Shop/CART /shop/cart /CAFÉ'],
  ['an index route with a path', [{ path: 'a', children: [{ path: ':x' }, { index: true, path: ':y' }] }], '/a /a/b'],
  ['absolute children', [{ path: '/a', children: [{ children: flat('/a/b') }] }], '/a/b /b /a/a/b'],
  ['encoding', flat('a b', 'a+b', '100%', 'a/b', ':x'), '/a%20b /a+b /a%2Bb /100%25 /a%2Fb /%61/b'],
  ['text after a parameter', flat(':id', ':id.json'), '/7 /7.json /7.JSON /.json'],
  ['slashes, a query and a fragment', flat('a/', '/b'), '/a /a/ /b// /b?c=d#e /c'],
]) {
  test(`it agrees with matchRoutes on ${name}`, () => assert.ok(compare(routes, paths.split(' ')) > 0));
}

test('it agrees with matchRoutes on random trees', () => {
  const { below, pick, some } = seeded(1);
  const segment = () => pick(['a', 'a', 'b', 'B', 'é', 'a b', ':x', ':y', ':x?', 'a?', ':x.json']);
  /** `above` is the parents' path, while it has no optional segment and no splat. */
  function route(depth, above) {
    const own = [...some(0, 2, segment), ...(below(6) === 0 ? ['*'] : [])].join('/');
    const kind = pick(['path', 'path', 'path', 'layout', 'index', 'absolute']);
    const made = { caseSensitive: below(4) === 0 };
    if (kind === 'index') return { ...made, index: true, ...(depth > 0 && below(2) === 0 && { path: own }) };
    const isAbsolute = kind === 'absolute' && above !== undefined && !own.includes('?');
    if (kind !== 'layout') made.path = isAbsolute ? `${above}/${own}` : own;
    const whole = kind === 'layout' || own === '' ? above : `${above}/${own}`;
    const isPlain = above !== undefined && !/[?*]/.test(whole);
    if (depth < 2) made.children = some(0, 2, () => route(depth + 1, isPlain ? whole : undefined));
    return made;
  }
  const path = () =>
    `/${some(0, 4, () => pick(['a', 'a', 'A', 'b', 'B', '%C3%A9', 'É', 'a%20b', '7', '7.json'])).join('/')}${pick(['', '/'])}`;
  let matched = 0;
  for (let round = 0; round < Number(process.env.ROUNDS ?? 150); round++) {
    const routes = some(1, 4, () => route(0, ''));
    matched += compare(routes, some(12, 12, path));
  }
  assert.ok(matched > 300, `only ${matched} paths had a page`);
});

test("a source's own pages, and one that is written over it, match as the router does", () => {
  const source = fromReactRouter(flat('cart'));
  const { spec } = buildNavigationGraph('app', { sources: [source], pages: { cart: { does: 'The cart' } } });
  for (const pages of [source.pages, spec.pages, structuredClone(spec.pages)]) assert.equal(matchRoute(pages, '/Cart'), 'cart');
});
