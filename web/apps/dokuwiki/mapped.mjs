// The map of DokuWiki, and the actions that each task takes with it.
import { button, click, form, named } from '../map-parts.mjs';

const ERROR = { selector: 'div.error' };
const SUCCESS = { selector: 'div.success' };
const CONTENT = { selector: '#dokuwiki__content .page' };

const mode = (name) => ({ selector: `.dokuwiki.mode_${name}` });
const page = (name, rest) => ({ route: '/doku.php', element: mode(name), ...rest });
const open = (does, selector, goTo) => ({ does, goTo, binding: click({ selector }), verifyPage: { target: mode(goTo) } });

const show = page('show', {
  shows: { text: { text: CONTENT } },
  actions: {
    edit: open('Edit or create this page', '#dokuwiki__pagetools a[href*="do=edit"]', 'edit'),
    signIn: open('Go to the sign-in form', '#dokuwiki__usertools .login a', 'login'),
    profile: open('Go to your profile', '#dokuwiki__usertools .profile a', 'profile'),
    search: {
      does: 'Search the wiki',
      goTo: 'search',
      ...form({ query: { selector: '#qsearch__in' } }, { selector: '#dw__search button' }),
      verifyPage: { query: { q: '$payload.query' } },
    },
  },
  areas: {
    links: {
      repeats: true,
      rows: { selector: '.page li.level1', key: { attribute: 'data-wiki-id', selector: 'a' } },
      actions: { follow: { does: 'Open the linked page', binding: click({ role: 'link' }), verifyPage: { query: { id: '$instance' } } } },
    },
  },
});

const edit = page('edit', {
  actions: {
    save: {
      does: 'Save the page with this text. An empty text deletes it',
      goTo: 'show',
      ...form({ text: named('wikitext') }, button('Save')),
      rejectedWhen: { selector: 'div.error, .mode_conflict h1' },
      verifyPage: { target: mode('show') },
    },
  },
});

const login = page('login', {
  actions: {
    signIn: {
      does: 'Sign in',
      goTo: 'show',
      ...form({ user: named('u'), password: named('p') }, button('Log In')),
      rejectedWhen: ERROR,
      verifyPage: { target: { selector: '#dokuwiki__usertools .logout' } },
    },
  },
});

const profile = page('profile', {
  actions: {
    save: {
      does: 'Change your real name',
      goTo: 'show',
      ...form({ name: named('fullname'), password: { selector: '#dw__register [name="oldpass"]' } }, button('Save')),
      rejectedWhen: ERROR,
      verifyPage: { target: SUCCESS },
    },
  },
});

const newUser = {
  user: { selector: '#add_userid' },
  password: { selector: '#add_userpass' },
  passwordAgain: { selector: '#add_userpass2' },
  name: { selector: '#add_username' },
  email: { selector: '#add_usermail' },
};

const admin = page('admin', {
  actions: {
    addUser: { does: 'Add a user', ...form(newUser, button('Add')), rejectedWhen: ERROR, verifyPage: { target: SUCCESS } },
    deleteSelected: {
      does: 'Delete the selected users',
      confirm: true,
      binding: click({ selector: '#usrmgr__del' }),
      rejectedWhen: ERROR,
      verifyPage: { target: SUCCESS, text: 'deleted' },
    },
  },
  areas: {
    users: {
      repeats: true,
      rows: { selector: 'tr.user_info', key: { text: 'td:nth-child(2)' } },
      actions: {
        select: {
          does: 'Select the user, or not',
          input: { type: 'boolean' },
          binding: { kind: 'element', locator: { role: 'checkbox' }, actuation: 'check' },
        },
      },
    },
  },
});

const search = page('search', { shows: { results: { texts: { selector: '.search_results dt' } } } });

const media = page('media', {
  actions: {
    upload: {
      does: 'Upload a file',
      input: { type: 'object', properties: { file: { type: 'object', description: '{name, base64}' } } },
      binding: { ...click({ selector: '#mediamanager__upload_button' }), fields: { file: { selector: '.qq-upload-button' } } },
      rejectedWhen: { selector: '.qq-upload-fail' },
      verifyPage: { target: { selector: '.qq-upload-success' } },
    },
  },
});

export const map = { id: 'wiki', pages: { show, edit, login, profile, admin, search, media } };

const save = ({ text }) => ({ action: 'edit.save', input: { text } });
const addUser = (input) => [{ action: 'admin.addUser', input: { ...input, passwordAgain: input.password } }];

export const steps = {
  navigate: ({ page }) => [{ action: 'show.links.follow', instance: page }],
  search: (input) => [{ action: 'show.search', input }],
  login: (input) => [{ action: 'show.signIn' }, { action: 'login.signIn', input }],
  'wrong-password': (input) => [{ action: 'login.signIn', input }],
  create: (input) => [{ action: 'show.edit' }, save(input)],
  edit: (input) => [{ action: 'show.edit' }, save(input)],
  'blocked-word': (input) => [save(input)],
  delete: () => [{ action: 'show.edit' }, save({ text: '' })],
  conflict: (input) => [save(input)],
  upload: (file) => [{ action: 'media.upload', input: { file } }],
  rename: ({ name, password }) => [{ action: 'show.profile' }, { action: 'profile.save', input: { name, password } }],
  'add-user': addUser,
  'taken-name': addUser,
  'bulk-delete': ({ users }) => [
    ...users.map((instance) => ({ action: 'admin.users.select', instance, input: true })),
    { action: 'admin.deleteSelected' },
  ],
};
