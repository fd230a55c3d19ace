// Lists drawn by real libraries. `app` is the page's own state, and `output` shows it.

import { useVirtualizer } from '@tanstack/react-virtual';
import autocomplete from 'autocompleter';
import { createElement as h, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { List } from 'react-window';

const ROOMS = Array.from({ length: 300 }, (_, at) => `Room ${at}`);
const app = { chosen: [] };

function choose(...chosen) {
  app.chosen = chosen;
  document.querySelector('output').value = chosen.join();
}

function WindowList({ draw, ...rest }) {
  const [rowComponent] = useState(
    () =>
      ({ index, style, draw }) =>
        draw(ROOMS[index], { style }),
  );
  return h(List, { rowComponent, rowCount: ROOMS.length, rowHeight: 30, rowProps: { draw }, style: { height: 200, width: 300 }, ...rest });
}

/** Its elements are keyed by their place in the window, so each scroll gives them to other rooms. */
function TanstackList({ draw, ...rest }) {
  const ref = useRef(null);
  const list = useVirtualizer({ count: ROOMS.length, getScrollElement: () => ref.current, estimateSize: () => 30, overscan: 5 });
  const items = list
    .getVirtualItems()
    .map(({ index, start }, key) => draw(ROOMS[index], { key, style: { position: 'absolute', top: start, height: 30 } }));
  const inner = h('div', { style: { height: list.getTotalSize(), position: 'relative' } }, items);
  return h('div', { ref, style: { height: 200, width: 300, overflow: 'auto' }, ...rest }, inner);
}

const KINDS = {
  dropdown({ Rooms }) {
    const [open, setOpen] = useState(false);
    const pick = (room) => {
      choose(room);
      setOpen(false);
    };
    const draw = (room, props) => h('div', { ...props, onClick: () => pick(room) }, room);
    return h('div', null, h('div', { id: 'box', onClick: () => setOpen(!open) }, 'Choose'), open && h(Rooms, { draw, role: undefined }));
  },
  several({ Rooms }) {
    const [chosen, setChosen] = useState(['Room 90', 'Room 200']);
    const flip = (room) => {
      const next = chosen.includes(room) ? chosen.filter((other) => other !== room) : [...chosen, room];
      setChosen(next);
      choose(...next);
    };
    const draw = (room, props) =>
      h('div', { ...props, role: 'option', 'aria-selected': chosen.includes(room), onClick: () => flip(room) }, room);
    return h(Rooms, { draw, id: 'box', role: 'listbox', 'aria-multiselectable': true });
  },
  table({ Rooms }) {
    const draw = (room, props) =>
      h('div', { ...props, className: 'row' }, h('b', null, room), h('button', { type: 'button', onClick: () => choose(room) }, 'Book'));
    return h(Rooms, { draw });
  },
};

function draw(library, kind) {
  const Rooms = { 'react-window': WindowList, tanstack: TanstackList }[library];
  flushSync(() => createRoot(document.querySelector('main')).render(h(KINDS[kind], { Rooms })));
}

/** Marks the typed letters in bold, and takes the library's roles away. */
function suggest(input, towns) {
  autocomplete({
    input,
    fetch: (typed, update) => setTimeout(() => update(towns.filter((town) => town.includes(typed)).map((label) => ({ label }))), 100),
    render: ({ label }, typed) => Object.assign(document.createElement('div'), { innerHTML: label.replace(typed, '<b>$&</b>') }),
    customize(_, __, list) {
      for (const part of [list, ...list.children]) part.removeAttribute('role');
    },
    onSelect: ({ label }) => choose(label),
  });
  for (const name of ['role', 'aria-controls', 'aria-owns']) input.removeAttribute(name);
}

Object.assign(globalThis, { app, draw, suggest });
