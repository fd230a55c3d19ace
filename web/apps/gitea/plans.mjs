import { button, link, press, set } from '../plan-parts.mjs';

const create = ({ title, body }) => press(button('Create Issue'), { Title: title, 'Leave a comment': body });
const comment = ({ text }) => press(button('Comment'), { 'Leave a comment': text });

export const plans = {
  'long-text': ({ issue }) => [press(link(issue))],
  create: (input) => [press(link('New Issue')), create(input)],
  comment: (input) => [press(link(input.issue)), comment(input)],
  close: () => [press(button('Close Issue'))],
  milestone: ({ milestone }) => [set({ role: 'combobox', name: 'Milestone' }, milestone)],
  edit: ({ label, description }) => [press(link('Edit', label)), press(button('Save'), { Description: description })],
  delete: ({ milestone }) => [press(link('Delete', milestone)), press(button('Yes'))],
  'close-row': ({ milestone }) => [press(link('Close', milestone))],
  'taken-name': ({ name, description }) => [press(button('Create Repository'), { 'Repository Name': name, Description: description })],
  'blank-title': (input) => [create(input)],
  report: (input) => [press(link('Issues 4')), press(link('New Issue')), create(input), comment(input), press(button('Close Issue'))],
};
