import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '../shared/bridge';
import { PORT_CHANNEL } from '../shared/port-channel';

// A port cannot cross the context bridge, but it can be posted to the page.
ipcRenderer.on(PORT_CHANNEL, (event) => window.postMessage(PORT_CHANNEL, '*', event.ports));

const bridge: Bridge = {
  platform: process.platform,
  connect: () => ipcRenderer.send(PORT_CHANNEL),
  pathOf: (file: File) => webUtils.getPathForFile(file),
};
contextBridge.exposeInMainWorld('muntin', bridge);
