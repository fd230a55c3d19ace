import { ACCOUNT } from './seed.mjs';

const matching = (rows, input) => rows.filter((row) => Object.entries(input).every(([key, value]) => row[key] === value)).length;
const hasPost = ({ server, input }) => matching(server.records.posts, input);
const lacksPosts = ({ server, input }) => !server.records.posts.some(({ id }) => input.ids.includes(id));
const isSignedIn = async ({ request }) => (await request.get('/api/posts')).ok();

export const tasks = [
  {
    name: 'search',
    goal: 'Search the posts for the word.',
    start: '/#/posts',
    input: { query: 'umbrella' },
    answer: 'Lost umbrella',
    truth: ({ url, input }) => url.hash.includes(input.query),
  },
  {
    name: 'navigate',
    goal: 'Open the list of tags, and read it.',
    start: '/#/posts',
    answer: 'events',
    truth: ({ url }) => url.hash.startsWith('#/tags'),
  },
  {
    name: 'wrong-password',
    goal: 'Sign in.',
    start: '/#/login',
    signedOut: true,
    writes: true,
    rejected: true,
    input: { ...ACCOUNT, password: 'not-this-one' },
    truth: isSignedIn,
  },
  { name: 'login', goal: 'Sign in.', start: '/#/login', signedOut: true, writes: true, input: ACCOUNT, truth: isSignedIn },
  {
    name: 'create',
    goal: 'Create this post.',
    start: '/#/posts',
    writes: true,
    input: { title: 'Summer fair', body: 'Bring a cake.' },
    truth: hasPost,
  },
  {
    name: 'edit',
    goal: 'Change the body of the post.',
    start: '/#/posts',
    writes: true,
    input: { id: 2, body: 'It has room for twenty.' },
    truth: hasPost,
  },
  {
    name: 'rename',
    goal: 'Rename the tag.',
    start: '/#/tags',
    writes: true,
    input: { id: 1, name: 'notices' },
    truth: ({ server, input }) => matching(server.records.tags, input),
  },
  {
    name: 'missing-title',
    goal: 'Create this post.',
    start: '/#/posts/create',
    rejected: true,
    input: { body: 'A post with no title.' },
    truth: hasPost,
  },
  { name: 'delete', goal: 'Delete the post.', start: '/#/posts/3', writes: true, input: { ids: [3] }, truth: lacksPosts },
  {
    name: 'long-title',
    goal: 'Create this post.',
    start: '/#/posts/create',
    writes: true,
    rejected: true,
    input: { title: 'A title that goes on for a good deal longer than the server is willing to store' },
    truth: hasPost,
  },
  {
    name: 'conflict',
    goal: 'Change the title of the post, unless someone else has changed the post.',
    start: '/#/posts/4',
    writes: true,
    rejected: true,
    meanwhile: ({ records }) => Object.assign(records.posts[3], { body: 'On Thursdays.', version: 2 }),
    input: { id: 4, title: 'Choir rehearsal' },
    truth: hasPost,
  },
  { name: 'bulk-delete', goal: 'Delete these posts.', start: '/#/posts', writes: true, input: { ids: [1, 4] }, truth: lacksPosts },
];
