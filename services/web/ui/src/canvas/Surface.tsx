/** The pannable sheet, which turns clicks and keys into commands. */
import { Background, MiniMap, ReactFlow, useReactFlow } from "@xyflow/react";
import { useMemo, type KeyboardEvent, type MouseEvent, type RefObject } from "react";

import { Arrows } from "./Arrows";
import { BoxNode, type BoxNodeType } from "./BoxNode";
import { MIN_ZOOM, MINIMAP, useCamera } from "./camera";
import { Dragging } from "./Dragging";
import { actionFor } from "./keys";
import { placed, type Scene } from "./scene";
import { useBoard } from "./useCommands";

const NODE_TYPES = { box: BoxNode };
const minimapClass = ({ data }: BoxNodeType) => `gsn-mini-${data.box.change ?? "plain"}`;

function nodesOf(scene: Scene): BoxNodeType[] {
  return scene.frame.boxes.map((box) => {
    const { x, y, width, height } = placed(scene, box);
    // Told all it would measure, React Flow need not draw a node once to learn that it is hidden.
    const known = { width, height, measured: { width, height }, handles: [] };
    const domAttributes = { "aria-roledescription": undefined };
    return { id: box.id, type: "box", position: { x, y }, data: { box }, domAttributes, ...known };
  });
}

function idAt({ target }: MouseEvent): string | undefined {
  const found = (target as Element).closest<HTMLElement>("[data-box], [data-arrow]");
  return found?.dataset.box ?? found?.dataset.arrow;
}

const onButton = ({ target }: MouseEvent) => (target as Element).closest("button") !== null;

export function Surface({ surface }: { surface: RefObject<HTMLDivElement | null> }) {
  const board = useBoard();
  const { scene, commands } = board;
  const [flow, camera] = [useReactFlow(), useCamera()];
  const nodes = useMemo(() => nodesOf(scene), [scene]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target !== surface.current) return;
    const zooming: Record<string, () => unknown> = {
      "+": flow.zoomIn,
      "=": flow.zoomIn,
      "-": flow.zoomOut,
      "0": () => camera.fit(scene),
    };
    const action = zooming[event.key] ?? actionFor(event, board);
    if (action) event.preventDefault();
    action?.();
  }

  function onClick(event: MouseEvent) {
    surface.current?.focus();
    const id = idAt(event);
    if (id && !onButton(event)) commands.select(id);
  }

  function onDoubleClick(event: MouseEvent) {
    const id = idAt(event);
    if (id && scene.boxes.has(id) && !onButton(event)) commands.reword(id);
  }

  return (
    <ReactFlow
      ref={surface}
      aria-label="Argument diagram"
      aria-describedby="gsn-keys"
      tabIndex={0}
      data-home
      nodes={nodes}
      nodeTypes={NODE_TYPES}
      onKeyDown={onKeyDown}
      onClick={onClick}
      onDoubleClick={onDoubleClick}
      onPaneClick={(event) => idAt(event) ?? commands.select(null)}
      onlyRenderVisibleElements
      minZoom={MIN_ZOOM}
      maxZoom={2.5}
      panOnScroll
      panOnScrollSpeed={1}
      zoomOnDoubleClick={false}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      elementsSelectable={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      panActivationKeyCode={null}
    >
      <Background gap={24} />
      <Arrows />
      <Dragging surface={surface} />
      {nodes.length > 1 && (
        <MiniMap
          pannable
          {...MINIMAP}
          ariaLabel="Overview of the diagram"
          nodeClassName={minimapClass}
          onClick={(_, { x, y }) => void flow.setCenter(x, y, { zoom: flow.getZoom() })}
        />
      )}
    </ReactFlow>
  );
}
