// The map of the admin app, and the actions that each task takes with it.
import { button, click, form, link, named } from '../map-parts.mjs';

const TOAST = { selector: '.MuiSnackbarContent-message' };
const ERROR = { selector: '.RaNotification-error, p.Mui-error' };
const ROW = 'tbody tr';

const postFields = { title: named('title'), body: named('body') };
const toasts = (text) => ({ rejectedWhen: ERROR, verifyPage: { target: TOAST, text } });

const menu = (goTo, name) => ({
  does: `Go to the ${goTo}`,
  goTo,
  binding: click({ role: 'menuitem', name }),
  verifyPage: { route: `#/${goTo}` },
});

const rows = (resource, goTo, field) => ({
  repeats: true,
  rows: { selector: ROW, key: { text: '.column-id' } },
  shows: { label: { text: { selector: 'td:last-child' } } },
  actions: {
    open: {
      does: 'Open it for editing',
      goTo,
      binding: click({ selector: '.column-id' }),
      verifyPage: { route: `#/${resource}/$instance`, target: named(field) },
    },
    select: {
      does: 'Select it, or not',
      input: { type: 'boolean' },
      binding: { kind: 'element', locator: { role: 'checkbox' }, actuation: 'check' },
    },
  },
});

const posts = {
  route: '#/posts',
  areas: { rows: rows('posts', 'post', 'title') },
  actions: {
    create: { does: 'Start a new post', goTo: 'newPost', binding: click(link('Create')), verifyPage: { route: '#/posts/create' } },
    tags: menu('tags', 'Tags'),
    search: {
      does: 'Search the posts',
      input: { type: 'string' },
      binding: { kind: 'element', locator: named('q'), actuation: 'type' },
      verifyPage: { target: { selector: ROW }, changed: true },
    },
    deleteSelected: { does: 'Delete the selected posts', confirm: true, binding: click(button('Delete')), ...toasts('deleted') },
  },
};

const pages = {
  posts,
  newPost: {
    route: '#/posts/create',
    actions: { save: { does: 'Create the post', goTo: 'posts', ...form(postFields, button('Save')), ...toasts('created') } },
  },
  post: {
    route: '#/posts/:id',
    element: named('title'),
    actions: {
      save: { does: 'Change the post', goTo: 'posts', ...form(postFields, button('Save')), ...toasts('updated') },
      delete: { does: 'Delete the post', goTo: 'posts', confirm: true, binding: click(button('Delete')), ...toasts('deleted') },
    },
  },
  tags: { route: '#/tags', areas: { rows: rows('tags', 'tag', 'name') }, actions: { posts: menu('posts', 'Posts') } },
  tag: {
    route: '#/tags/:id',
    element: named('name'),
    actions: { save: { does: 'Rename the tag', goTo: 'tags', ...form({ name: named('name') }, button('Save')), ...toasts('updated') } },
  },
  login: {
    route: '#/login',
    actions: {
      signIn: {
        does: 'Sign in',
        goTo: 'posts',
        ...form({ username: named('username'), password: named('password') }, button('Sign in')),
        rejectedWhen: ERROR,
        verifyPage: { route: '#/posts' },
      },
    },
  },
};

export const map = { id: 'admin', pages };

const signIn = (input) => [{ action: 'login.signIn', input }];
const saveNew = (input) => [{ action: 'newPost.save', input }];

export const steps = {
  search: ({ query }) => [{ action: 'posts.search', input: query }],
  navigate: ({ list }) => [{ action: list === 'Tags' ? 'posts.tags' : 'tags.posts' }],
  'wrong-password': signIn,
  login: signIn,
  create: (input) => [{ action: 'posts.create' }, ...saveNew(input)],
  edit: ({ id, ...input }) => [
    { action: 'posts.rows.open', instance: String(id) },
    { action: 'post.save', input },
  ],
  rename: ({ id, ...input }) => [
    { action: 'tags.rows.open', instance: String(id) },
    { action: 'tag.save', input },
  ],
  'missing-title': saveNew,
  delete: () => [{ action: 'post.delete' }],
  'long-title': saveNew,
  conflict: ({ title }) => [{ action: 'post.save', input: { title } }],
  'bulk-delete': ({ ids }) => [
    ...ids.map((id) => ({ action: 'posts.rows.select', instance: String(id), input: true })),
    { action: 'posts.deleteSelected' },
  ],
};
