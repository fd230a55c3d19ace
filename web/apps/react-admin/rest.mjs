import { ACCOUNT, OTHER_ACCOUNT } from './seed.mjs';

const COOKIE = 'session=open';
const MAX_TITLE = 60;

const refuse = (status, message) => ({ status, json: { message } });

function session({ method, body }) {
  if (method !== 'POST') return refuse(405, 'Use POST');
  const isKnown = [ACCOUNT, OTHER_ACCOUNT].some(({ username, password }) => body.username === username && body.password === password);
  if (!isKnown) return refuse(401, 'Wrong name or password');
  return { json: {}, headers: { 'set-cookie': `${COOKIE}; Path=/` } };
}

function list(rows, query) {
  const { q = '' } = JSON.parse(query.get('filter') ?? '{}');
  const found = rows.filter(({ title, name }) => (title ?? name).toLowerCase().includes(q.toLowerCase()));
  return { json: found, headers: { 'content-range': `rows 0-${found.length}/${found.length}` } };
}

/** Answers one request in the dialect of ra-data-simple-rest, and changes `records` in place. */
export function answer(records, { method, url, cookie, body }) {
  const [, , resource, id] = url.pathname.split('/');
  if (resource === 'session') return session({ method, body });
  if (!cookie?.includes(COOKIE)) return refuse(401, 'Please sign in');
  if (body?.title?.length > MAX_TITLE) return refuse(422, `A title has at most ${MAX_TITLE} characters`);

  const rows = records[resource];
  if (!rows) return refuse(404, 'No such resource');
  if (method === 'GET' && !id) return list(rows, url.searchParams);
  if (method === 'POST') {
    rows.push({ ...body, id: Math.max(0, ...rows.map((row) => row.id)) + 1, version: 1 });
    return { status: 201, json: rows.at(-1) };
  }

  const row = rows.find((row) => row.id === Number(id));
  if (!row) return refuse(404, 'No such record');
  if (method === 'DELETE') rows.splice(rows.indexOf(row), 1);
  if (method === 'PUT') {
    if (body.version !== row.version) return refuse(409, 'Someone else has changed this record');
    Object.assign(row, body, { version: row.version + 1 });
  }
  return { json: row };
}
