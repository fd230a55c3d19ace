import { create } from 'zustand';

export const useCart = create((set) => ({
  items: [],
  add: (item) => set(({ items }) => ({ items: [...items, item] })),
  pay: () => set({ items: [] }),
}));
