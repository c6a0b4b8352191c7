/** The IPC channel, and the window message, that carry a page's port. */
export const PORT_CHANNEL = 'muntin:port';
