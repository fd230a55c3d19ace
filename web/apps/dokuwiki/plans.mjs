import { button, link, press, set } from '../plan-parts.mjs';

const signIn = ({ user, password }) => press(button('Log In'), { Username: user, Password: password });
const save = ({ text }) => press(button('Save'), { wikitext: text });
const addUser = ({ user, password, name, email }) => [
  press(button('Add'), { User: user, Password: password, 'once again': password, 'Real Name': name, Email: email }),
];

export const plans = {
  navigate: ({ page }) => [press(link(page))],
  search: ({ query }) => [press(button('Search'), { Search: query })],
  login: (input) => [press(link('Log In')), signIn(input)],
  'wrong-password': (input) => [signIn(input)],
  create: (input) => [press(link('Create this page')), save(input)],
  edit: (input) => [press(link('Edit this page')), save(input)],
  'blocked-word': (input) => [save(input)],
  delete: () => [press(link('Edit this page')), save({ text: '' })],
  conflict: (input) => [save(input)],
  upload: (file) => [set({ name: 'Select files' }, file), press(button('Upload'))],
  rename: ({ name, password }) => [
    press(link('Update Profile')),
    press(button('Save'), { 'Real name': name, 'Confirm current password': password }),
  ],
  'add-user': addUser,
  'taken-name': addUser,
  'bulk-delete': ({ users }) => [...users.map((row) => set({ role: 'checkbox', row }, true)), press(button('Delete Selected'))],
};
