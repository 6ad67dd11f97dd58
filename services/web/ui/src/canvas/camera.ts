/** The part of the canvas that is in view, and the few reasons to move it. */
import { useReactFlow, useReactFlowStoreApi, type Rect } from "@xyflow/react";
import { useMemo } from "react";

import { centre, distance, overlap, placed, type Scene } from "./scene";

export const MIN_ZOOM = 0.02;
export const MINIMAP = { width: 168, height: 112 };
/** The smallest zoom at which text is still read with ease. */
const READABLE = 0.7;
/** Seeing all of it is worth somewhat smaller text. */
const LEGIBLE = 0.5;
/** Room for the toolbars, in screen pixels. */
const MARGIN = 56;

export function viewOf(state: { transform: number[]; width: number; height: number }): Rect {
  const [x = 0, y = 0, zoom = 1] = state.transform;
  return { x: -x / zoom, y: -y / zoom, width: state.width / zoom, height: state.height / zoom };
}

/** How far a span must move to lie within another; its start wins when it cannot fit. */
function shortfall(start: number, length: number, from: number, room: number): number {
  return Math.max(from - start, Math.min(0, from + room - start - length));
}

export function useCamera() {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  return useMemo(() => {
    const view = () => viewOf(viewportStore.getState());
    const whole = (scene: Scene) => placed(scene, { ...scene.frame, x: 0, y: 0 });
    const zoomToFit = (rect: Rect) => {
      const { width, height } = viewportStore.getState();
      const zoom = Math.min(1, width / rect.width, (height - MARGIN) / rect.height);
      return Math.max(zoom, MIN_ZOOM);
    };
    const look = ({ x, y }: { x: number; y: number }, zoom: number) =>
      void flow.setCenter(x, y, { zoom });

    function fit(scene: Scene) {
      const [all, { width, height }] = [whole(scene), viewportStore.getState()];
      // It goes beside the minimap or above it, whichever leaves it larger.
      const ways = [
        { right: MINIMAP.width + MARGIN / 2, bottom: 0 },
        { right: 0, bottom: MINIMAP.height },
      ].map(({ right, bottom }) => {
        const fitting = Math.min(
          (width - right) / all.width,
          (height - MARGIN - bottom) / all.height,
        );
        return { right, bottom, zoom: Math.max(Math.min(1, fitting), MIN_ZOOM) };
      });
      const { right, bottom, zoom } = ways.reduce((a, b) => (b.zoom > a.zoom ? b : a));
      look({ x: centre(all).x + right / 2 / zoom, y: centre(all).y + bottom / 2 / zoom }, zoom);
    }

    /** Shows it all if that can be read, and otherwise the top of the first argument. */
    function open(scene: Scene) {
      const [all, root] = [whole(scene), scene.frame.boxes[0]];
      const zoom = zoomToFit(all) < LEGIBLE ? READABLE : zoomToFit(all);
      const { width, height } = viewportStore.getState();
      const reach = Math.max(0, all.width - width / zoom) / 2;
      const middle = centre(all);
      const offset = root ? centre(placed(scene, root)).x - middle.x : 0;
      const x = middle.x + Math.max(-reach, Math.min(reach, offset));
      look({ x, y: Math.min(middle.y, all.y + (height - MARGIN) / 2 / zoom) }, zoom);
    }

    /** What is partly in view may be under the pointer, so it is only nudged; else it is centred. */
    function show(rect: Rect) {
      const [{ x, y, zoom }, seen, middle] = [flow.getViewport(), view(), centre(rect)];
      const behindMinimap =
        (seen.x + seen.width - middle.x) * zoom < MINIMAP.width &&
        (seen.y + seen.height - middle.y) * zoom < MINIMAP.height;
      if (overlap(rect, seen) && !behindMinimap) {
        const dx = shortfall(rect.x, rect.width, seen.x, seen.width) * zoom;
        const dy = shortfall(rect.y, rect.height, seen.y, seen.height) * zoom;
        if (dx || dy)
          void flow.setViewport({
            x: x + dx + 8 * Math.sign(dx),
            y: y + dy + 8 * Math.sign(dy),
            zoom,
          });
        return;
      }
      // A short way is travelled, so that the eye can follow.
      const near = distance(middle, centre(seen)) < seen.width;
      const duration = near && !matchMedia("(prefers-reduced-motion)").matches ? 180 : 0;
      const options = { zoom: Math.max(zoom, READABLE), duration, interpolate: "linear" } as const;
      void flow.setCenter(middle.x, middle.y, options);
    }

    return { view, fit, open, show };
  }, [flow, viewportStore]);
}
