import { ACCOUNT } from './seed.mjs';

const at = (id, action = 'show') => `/doku.php?id=${id}&do=${action}`;
const USER_MANAGER = `${at('start', 'admin')}&page=usermanager`;

const hasText = ({ server, input }) => server.page(input.page)?.trim() === input.text;
const hasUser = ({ server, input }) => server.users().filter(({ user, name }) => user === input.user && name === input.name).length;
const isSignedIn = async ({ request }) => (await (await request.get(at('start'))).text()).includes('do=logout');

export const tasks = [
  {
    name: 'navigate',
    goal: 'Open the page on parking, and find the bay for visitors.',
    start: at('start'),
    input: { page: 'parking' },
    answer: 'bay 14',
    truth: ({ url, input }) => url.searchParams.get('id') === input.page,
  },
  {
    name: 'search',
    goal: 'Search for the page that mentions the word.',
    start: at('start'),
    input: { query: 'kettle' },
    answer: 'kitchen',
    truth: ({ url, input }) => url.searchParams.get('q') === input.query,
  },
  { name: 'login', goal: 'Sign in.', start: at('start'), signedOut: true, writes: true, input: ACCOUNT, truth: isSignedIn },
  {
    name: 'wrong-password',
    goal: 'Sign in.',
    start: at('start', 'login'),
    signedOut: true,
    writes: true,
    rejected: true,
    input: { ...ACCOUNT, password: 'not-this-one' },
    truth: isSignedIn,
  },
  {
    name: 'create',
    goal: 'Create the page with this text.',
    start: at('holidays'),
    writes: true,
    input: { page: 'holidays', text: 'The office is **closed** in the last week of the year.' },
    truth: hasText,
  },
  {
    name: 'edit',
    goal: 'Replace the text of the page.',
    start: at('kitchen'),
    writes: true,
    input: { page: 'kitchen', text: 'The kettle is descaled on //Mondays//.' },
    truth: hasText,
  },
  {
    name: 'blocked-word',
    goal: 'Replace the text of the page.',
    start: at('kitchen', 'edit'),
    writes: true,
    rejected: true,
    input: { page: 'kitchen', text: 'Buy cheap-pills here.' },
    truth: hasText,
  },
  {
    name: 'delete',
    goal: 'Delete the page.',
    start: at('parking'),
    writes: true,
    input: { page: 'parking' },
    truth: ({ server, input }) => server.page(input.page) === undefined,
  },
  {
    name: 'conflict',
    goal: 'Replace the text of the page, unless someone else has changed it.',
    start: at('kitchen', 'edit'),
    writes: true,
    rejected: true,
    meanwhile: (server) => server.writePage('kitchen', 'The kettle is broken.'),
    input: { page: 'kitchen', text: 'The kettle is new.' },
    truth: hasText,
  },
  {
    name: 'upload',
    goal: 'Upload this file.',
    start: `${at('start', 'media')}&tab_files=upload`,
    writes: true,
    // A PNG's signature, and then every byte.
    input: { name: 'plan.png', base64: Buffer.from([0x89, ...Buffer.from('PNG\r\n\x1a\n'), ...Array(256).keys()]).toString('base64') },
    truth: ({ server, input }) => server.media(input.name)?.toString('base64') === input.base64,
  },
  {
    name: 'rename',
    goal: 'Change the real name in your profile.',
    start: at('start'),
    writes: true,
    input: { ...ACCOUNT, name: 'Ada Brook' },
    truth: hasUser,
  },
  {
    name: 'add-user',
    goal: 'Add this user.',
    start: USER_MANAGER,
    writes: true,
    input: { user: 'eve', name: 'Eve Lake', email: 'eve@example.com', password: 'maple-lantern-4' },
    truth: hasUser,
  },
  {
    name: 'taken-name',
    goal: 'Add this user.',
    start: USER_MANAGER,
    writes: true,
    rejected: true,
    input: { user: 'ben', name: 'Ben Other', email: 'other@example.com', password: 'maple-lantern-4' },
    truth: hasUser,
  },
  {
    name: 'bulk-delete',
    goal: 'Delete these users.',
    start: USER_MANAGER,
    writes: true,
    input: { users: ['ben', 'cleo'] },
    truth: ({ server, input }) => !server.users().some(({ user }) => input.users.includes(user)),
  },
];
