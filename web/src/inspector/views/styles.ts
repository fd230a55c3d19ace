export const VIEW_STYLES = '';
