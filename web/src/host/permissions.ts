/** Holds the text of an origin's standing permissions. The empty text is none. Go decides what is written, and what it permits. */
export interface PermissionStore {
  read(): string | null | undefined;
  write(text: string): void;
}

export function permissionsInOrigin(key: string): PermissionStore {
  const name = `${key}#permissions`;
  return {
    read: () => localStorage.getItem(name),
    write: (text) => (text ? localStorage.setItem(name, text) : localStorage.removeItem(name)),
  };
}
