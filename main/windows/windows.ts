import path from 'node:path';
import { BrowserWindow, app as electron, MessageChannelMain, nativeTheme } from 'electron';
import { PORT_CHANNEL } from '../../shared/port-channel';
import { UserError } from '../../shared/errors';
import { terminalColors } from '../../shared/theme/terminal-colors';
import { focusedPaneOf, locatePane, windowOf } from '../../shared/workspace/layout';
import type { App } from '../app';
import { log } from '../platform/log';
import { PAGE_URL } from './lock-down';
import { PageConnection } from './page-connection';

/** A page that crashes as it loads must not be reloaded in a tight loop. */
const RELOAD_DELAY_MS = 200;

/** Electron started like this crashes on its first window. */
export function isHeadless(): boolean {
  return electron.commandLine.getSwitchValue('ozone-platform') === 'headless';
}

/** The system's windows, one for each of the layout's while they are open. */
export class Windows {
  readonly headless = isHeadless();
  private readonly open = new Map<string, BrowserWindow>();

  constructor(private readonly app: App) {
    app.workspace.on('change', () => this.markSeen()).on('status', () => this.markSeen());
  }

  get count(): number {
    return this.open.size;
  }

  show(): void {
    if (this.headless) {
      throw new UserError('the running app has no display; run "muntin" to replace it');
    }
    for (const { id } of this.app.workspace.layout.windows) {
      if (!this.open.has(id)) this.create(id);
    }
    this.raise();
  }

  /** Brings forward the window last used, if it is open. */
  raise(): void {
    const window = this.open.get(windowOf(this.app.workspace.layout).id);
    if (window?.isMinimized()) window.restore();
    window?.focus();
  }

  /** As the system's own paste, into whatever has the focus. The page never reads the clipboard. */
  paste(window: string): void {
    this.open.get(window)?.webContents.paste();
  }

  shows(pane: string): boolean {
    const place = locatePane(this.app.workspace.layout, pane);
    return !!place && place.window.activeTab === place.tab.id && this.open.has(place.window.id);
  }

  /** `done` is news, until the user has had the pane in front of them. */
  private markSeen(): void {
    // Later, so that every listener sees `done` first.
    setImmediate(() => {
      const { workspace } = this.app;
      for (const [id, window] of this.open) {
        const pane = window.isFocused() && focusedPaneOf(windowOf(workspace.layout, id));
        if (pane && workspace.status(pane).activity === 'done') {
          workspace.report(pane, { activity: 'idle' });
        }
      }
    });
  }

  private create(id: string): void {
    const window = new BrowserWindow({
      title: 'Muntin',
      width: 1200,
      height: 780,
      minWidth: 480,
      minHeight: 320,
      backgroundColor: terminalColors(nativeTheme.shouldUseDarkColors).background,
      webPreferences: {
        preload: path.join(__dirname, '..', 'preload', 'index.js'),
        contextIsolation: true,
        sandbox: true,
        nodeIntegration: false,
        spellcheck: false,
        // A throttled view would fall behind its pane while the window is covered.
        backgroundThrottling: false,
      },
    });
    this.open.set(id, window);

    let connection: PageConnection | undefined;
    const { webContents } = window;
    const load = (): void => {
      if (window.isDestroyed()) return;
      window.loadURL(PAGE_URL).catch((error) => log('cannot load the page', error));
    };
    webContents.ipc.on(PORT_CHANNEL, (event) => {
      if (event.senderFrame !== webContents.mainFrame) return;
      connection?.close();
      const { port1, port2 } = new MessageChannelMain();
      connection = new PageConnection(this.app, id, port1);
      webContents.postMessage(PORT_CHANNEL, null, [port2]);
    });
    webContents.on('render-process-gone', (_, { reason }) => {
      log(`the page ended: ${reason}`);
      connection?.close();
      setTimeout(load, RELOAD_DELAY_MS);
    });
    window.on('focus', () => this.markSeen());
    window.on('closed', () => {
      connection?.close();
      this.open.delete(id);
    });
    load();
  }
}
