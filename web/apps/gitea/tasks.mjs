import { REPOSITORY } from './seed.mjs';

const at = (path) => `${REPOSITORY}/${path}`;

/** Counts the rows of a query that have all of the input's values. */
const stored =
  (query) =>
  ({ server, input }) =>
    server.rows(query).filter((row) => Object.entries(input).every(([key, value]) => row[key] === value)).length;

export const tasks = [
  {
    name: 'long-text',
    goal: 'Open the issue, and find the answer to the question.',
    start: at('issues'),
    input: { issue: 'Moving to the new building', question: 'What does a missing crate cost?' },
    answer: '35 euros',
    second: { input: { issue: 'Moving to the new building', question: 'Where are new badges handed out?' }, answer: 'room 212' },
    truth: ({ url }) => url.pathname === at('issues/1'),
  },
  {
    name: 'create',
    goal: 'Create this issue.',
    start: at('issues'),
    writes: true,
    renamed: { from: 'Create Issue', to: 'Submit new issue' },
    input: { title: 'The lift is slow', body: 'It stops at every floor.' },
    second: { input: { title: 'We need more chairs', body: 'Six, for the big room.' } },
    truth: stored('select name as title, content as body from issue'),
  },
  {
    name: 'comment',
    goal: 'Add this comment to the issue.',
    start: at('issues'),
    writes: true,
    input: { issue: 'The printer jams', text: 'A technician comes on Monday.' },
    second: { input: { issue: 'No more green tea', text: 'Two tins are on their way.' } },
    truth: stored('select name as issue, comment.content as text from comment join issue on issue.id = issue_id'),
  },
  {
    name: 'close',
    goal: 'Close the issue.',
    start: at('issues/3'),
    writes: true,
    input: { issue: 'No more green tea' },
    second: { start: at('issues/4'), input: { issue: 'A window will not shut' } },
    truth: stored('select name as issue from issue where is_closed'),
  },
  {
    name: 'milestone',
    goal: 'Put the issue in this milestone.',
    start: at('issues/4'),
    writes: true,
    input: { issue: 'A window will not shut', milestone: 'Winter repairs' },
    second: { start: at('issues/3'), input: { issue: 'No more green tea', milestone: 'Summer party' } },
    truth: stored('select issue.name as issue, milestone.name as milestone from issue join milestone on milestone.id = milestone_id'),
  },
  {
    name: 'edit',
    goal: 'Change the description of the label.',
    start: at('labels'),
    writes: true,
    input: { label: 'supplies', description: 'Something must be ordered' },
    second: { input: { label: 'urgent', description: 'Needed today' } },
    truth: stored('select name as label, description from label'),
  },
  {
    name: 'delete',
    goal: 'Delete the milestone.',
    start: at('milestones'),
    writes: true,
    input: { milestone: 'Summer party' },
    second: { input: { milestone: 'Winter repairs' } },
    truth: ({ server, input }) => !server.rows('select name from milestone').some(({ name }) => name === input.milestone),
  },
  {
    name: 'close-row',
    goal: 'Close the milestone.',
    start: at('milestones'),
    writes: true,
    input: { milestone: 'Winter repairs' },
    second: { input: { milestone: 'Spring cleaning' } },
    truth: stored('select name as milestone from milestone where is_closed'),
  },
  {
    name: 'taken-name',
    goal: 'Create this repository.',
    start: '/repo/create',
    writes: true,
    rejected: true,
    input: { name: 'garden', description: 'Seeds and tools' },
    second: { input: { name: 'office', description: 'Desks and chairs' } },
    truth: stored('select name, description from repository'),
  },
  {
    name: 'blank-title',
    goal: 'Create this issue.',
    start: at('issues/new'),
    writes: true,
    rejected: true,
    input: { title: ' ', body: 'An issue whose title is one space.' },
    second: { input: { title: '  ', body: 'An issue whose title is two spaces.' } },
    truth: ({ server, input }) => server.rows('select content from issue').filter(({ content }) => content === input.body).length,
  },
];

/** Five steps, each of which loads a page. */
export const longTask = {
  name: 'report',
  goal: 'Report a fault that has been mended.',
  start: at('milestones'),
  input: { title: 'The door bell is silent', body: 'Nobody hears the post.', text: 'It has a new battery.' },
  second: { input: { title: 'A tap drips', body: 'It is the one by the fridge.', text: 'The washer has been changed.' } },
  truth: stored(
    'select name as title, issue.content as body, comment.content as text from comment join issue on issue.id = issue_id where is_closed',
  ),
};
