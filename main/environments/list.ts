/** Where panes can run. */
export const ENVIRONMENTS = [{ id: 'local', label: 'This machine' }];
