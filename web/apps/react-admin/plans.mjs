import { button, link, press, set } from '../plan-parts.mjs';
import { RECORDS } from './seed.mjs';

const titleOf = (id) => RECORDS.posts.find((post) => post.id === id).title;
const nameOf = (id) => RECORDS.tags.find((tag) => tag.id === id).name;

const signIn = ({ username, password }) => [press(button('Sign in'), { Username: username, Password: password })];
const save = ({ title, body }) => press(button('Save'), { ...(title && { Title: title }), ...(body && { Body: body }) });

export const plans = {
  search: ({ query }) => [set({ role: 'textbox', name: 'Search' }, query)],
  navigate: ({ list }) => [press({ role: 'menuitem', name: list })],
  'wrong-password': signIn,
  login: signIn,
  create: (input) => [press(link('Create')), save(input)],
  edit: (input) => [press({ role: 'row', row: titleOf(input.id) }), save(input)],
  rename: ({ id, name }) => [press({ role: 'row', row: nameOf(id) }), press(button('Save'), { Name: name })],
  'missing-title': (input) => [save(input)],
  delete: () => [press(button('Delete'))],
  'long-title': (input) => [save(input)],
  conflict: (input) => [save(input)],
  'bulk-delete': ({ ids }) => [...ids.map((id) => set({ role: 'checkbox', row: titleOf(id) }, true)), press(button('Delete'))],
};
