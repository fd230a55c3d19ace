/** Makes every call share the first one's load, unless that fails: then the next call tries again. */
export function loadOnce<Source>(load: (source: Source) => Promise<void>): (source: Source) => Promise<void> {
  let loading: Promise<void> | undefined;
  return (source) => {
    loading ??= load(source).catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}
