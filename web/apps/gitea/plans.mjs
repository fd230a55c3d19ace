import { button, link, press, set } from '../plan-parts.mjs';

const create = ({ title, body }) => press(button('Create Issue'), { Title: title, 'Leave a comment': body });

export const plans = {
  'long-text': ({ issue }) => [press(link(issue))],
  create: (input) => [press(link('New Issue')), create(input)],
  comment: ({ issue, text }) => [press(link(issue)), press(button('Comment'), { 'Leave a comment': text })],
  close: () => [press(button('Close Issue'))],
  milestone: ({ milestone }) => [set({ role: 'combobox', name: 'Milestone' }, milestone)],
  edit: ({ label, description }) => [press(link('Edit', label)), press(button('Save'), { Description: description })],
  delete: ({ milestone }) => [press(link('Delete', milestone)), press(button('Yes'))],
  'close-row': ({ milestone }) => [press(link('Close', milestone))],
  'taken-name': ({ name, description }) => [press(button('Create Repository'), { 'Repository Name': name, Description: description })],
  'blank-title': (input) => [create(input)],
};
