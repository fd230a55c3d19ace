// The map of Gitea, and the actions that each task takes with it.
import { button, click, form, link, named } from '../map-parts.mjs';

const ERROR = { selector: '.flash-error, .toastify' };
const TEXT = { role: 'textbox', name: 'Leave a comment' };
const MODAL = { selector: '.modal.active' };
const ISSUE = '/:owner/:repository/issues/:number';

const issues = {
  route: '/:owner/:repository/issues',
  actions: {
    create: { does: 'Start a new issue', goTo: 'newIssue', binding: click(link('New Issue')), verifyPage: { target: named('title') } },
  },
  areas: {
    rows: {
      repeats: true,
      rows: { selector: '#issue-list > .flex-item', key: { text: '.issue-title' } },
      actions: {
        open: { does: 'Open the issue', goTo: 'issue', binding: click({ selector: '.issue-title' }), verifyPage: { route: ISSUE } },
      },
    },
  },
};

const newIssue = {
  route: '/:owner/:repository/issues/new',
  actions: {
    save: {
      does: 'Create the issue',
      goTo: 'issue',
      ...form({ title: { selector: '#issue_title' }, body: TEXT }, button('Create Issue')),
      rejectedWhen: ERROR,
      verifyPage: { target: { role: 'heading' }, text: '$payload.title' },
    },
  },
};

const issue = {
  route: ISSUE,
  shows: { paragraphs: { texts: { selector: '.comment .markup p' } } },
  actions: {
    comment: {
      does: 'Add a comment',
      ...form({ text: TEXT }, button('Comment')),
      rejectedWhen: ERROR,
      verifyPage: { target: { selector: '.comment .render-content' }, text: '$payload.text' },
    },
    close: {
      does: 'Close the issue',
      binding: click(button('Close Issue')),
      rejectedWhen: ERROR,
      verifyPage: { target: button('Reopen') },
    },
    setMilestone: {
      does: 'Put the issue in a milestone',
      input: { type: 'string' },
      binding: { kind: 'element', locator: { selector: '[name="milestone_id"] + .dropdown' }, actuation: 'select' },
      rejectedWhen: ERROR,
      verifyPage: { target: { selector: '.timeline-item.event' }, text: '$payload' },
    },
  },
};

const labels = {
  route: '/:owner/:repository/labels',
  areas: {
    rows: {
      repeats: true,
      rows: { selector: '.issue-label-list > li', key: { text: '.label' } },
      actions: { edit: { does: 'Open the label for editing', binding: click(link('Edit')), verifyPage: { target: MODAL } } },
    },
  },
  actions: {
    save: {
      does: 'Save the label that is open for editing',
      ...form({ description: named('description') }, button('Save')),
      rejectedWhen: ERROR,
      verifyPage: { target: { selector: '.issue-label-list .desc' }, textIs: '$payload.description' },
    },
  },
};

const milestones = {
  route: '/:owner/:repository/milestones',
  areas: {
    rows: {
      repeats: true,
      rows: { selector: '.milestone-card', key: { text: 'h3' } },
      actions: {
        close: {
          does: 'Close the milestone',
          binding: click(link('Close')),
          rejectedWhen: ERROR,
          verifyPage: { target: { selector: '.milestone-card' }, count: 'fewer' },
        },
        delete: {
          does: 'Delete the milestone',
          confirm: true,
          binding: { ...click(button('Yes')), opener: { locator: link('Delete'), actuation: 'click' } },
          rejectedWhen: ERROR,
          verifyPage: { target: { selector: '.flash-success' } },
        },
      },
    },
  },
};

const newRepository = {
  route: '/repo/create',
  actions: {
    save: {
      does: 'Create the repository',
      ...form({ name: named('repo_name'), description: named('description') }, button('Create Repository')),
      rejectedWhen: ERROR,
      verifyPage: { route: '/:owner/$payload.name' },
    },
  },
};

export const map = { id: 'forge', pages: { issues, newIssue, issue, labels, milestones, newRepository } };

const open = (instance) => ({ action: 'issues.rows.open', instance });

export const steps = {
  'long-text': ({ issue }) => [open(issue)],
  create: (input) => [{ action: 'issues.create' }, { action: 'newIssue.save', input }],
  comment: ({ issue, text }) => [open(issue), { action: 'issue.comment', input: { text } }],
  close: () => [{ action: 'issue.close' }],
  milestone: ({ milestone }) => [{ action: 'issue.setMilestone', input: milestone }],
  edit: ({ label, description }) => [
    { action: 'labels.rows.edit', instance: label },
    { action: 'labels.save', input: { description } },
  ],
  delete: ({ milestone }) => [{ action: 'milestones.rows.delete', instance: milestone }],
  'close-row': ({ milestone }) => [{ action: 'milestones.rows.close', instance: milestone }],
  'taken-name': (input) => [{ action: 'newRepository.save', input }],
  'blank-title': (input) => [{ action: 'newIssue.save', input }],
};
