function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment; // A stray percent sign stands for itself.
  }
}

function takeApart(path: string, search = ''): object {
  return { segments: path.split('/').filter(Boolean).map(decode), query: [...new URLSearchParams(search)] };
}

export function readAddress({ origin, pathname, search, hash }: Location | URL): object {
  const [, path, query] = /^#?(\/[^?]*)?(\?.*)?$/.exec(hash) ?? [];
  const isRoute = path !== undefined || hash.length <= 1;
  return {
    origin,
    href: pathname + search + hash,
    pathname,
    path: takeApart(pathname, search),
    fragment: isRoute && takeApart(path ?? '', query),
  };
}
