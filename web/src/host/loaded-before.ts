// What storage shows of earlier loads of the core. Blocked storage shows none.

const LOADED = 'footfall:loaded';

function unlessBlocked<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const hasLoadedInTab = (): boolean => !!unlessBlocked(() => sessionStorage.getItem(LOADED));

export function noteLoadedInTab(loaded: boolean): void {
  unlessBlocked(() => (loaded ? sessionStorage.setItem(LOADED, 'yes') : sessionStorage.removeItem(LOADED)));
}

/** Says whether some tab's session may have left rows, receipts or permissions for the others. */
export const originHoldsSession = (): boolean =>
  !!unlessBlocked(() => Object.keys(localStorage).some((key) => /^footfall:|#(shared|permissions)/.test(key)));
