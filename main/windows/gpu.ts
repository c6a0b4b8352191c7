import { EventEmitter } from 'node:events';
import { app } from 'electron';

/**
 * Tells pages whether to use WebGL. A page must not find out by trying: asking for a context while
 * the GPU process is failing to start can hang it for good.
 */
class Gpu extends EventEmitter<{ change: [] }> {
  isUsable = false;

  constructor() {
    super();
    app.on('gpu-info-update', () => {
      const isUsable = app.getGPUFeatureStatus().webgl === 'enabled';
      if (isUsable === this.isUsable) return;
      this.isUsable = isUsable;
      this.emit('change');
    });
  }
}

export const gpu = new Gpu();
