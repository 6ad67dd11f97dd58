"""Walking a graph that may be deep or cyclic."""

from collections.abc import Callable, Collection, Iterable, Mapping


def reach(start: Iterable[str], step: Callable[[str], Iterable[str]]) -> list[str]:
    """Everything that `step` leads to, `start` included, nearest first."""
    found = list(dict.fromkeys(start))
    seen = set(found)
    for id in found:
        for next_id in step(id):
            if next_id not in seen:
                seen.add(next_id)
                found.append(next_id)
    return found


def cycles_in(graph: Mapping[str, Collection[str]]) -> list[tuple[str, ...]]:
    """Tarjan's algorithm with its own stack, keeping the components that hold a cycle."""
    cycles = []
    low: dict[str, int] = {}
    done = len(graph)
    open_nodes: list[str] = []
    for start in graph:
        if start in low:
            continue
        low[start] = 0
        open_nodes.append(start)
        path = [(start, 0, iter(graph[start]))]
        while path:
            id, position, children = path[-1]
            for child in children:
                if child in low:
                    low[id] = min(low[id], low[child])
                elif child in graph:
                    low[child] = len(open_nodes)
                    path.append((child, len(open_nodes), iter(graph[child])))
                    open_nodes.append(child)
                    break
            else:
                path.pop()
                if low[id] < position:
                    parent = path[-1][0]
                    low[parent] = min(low[parent], low[id])
                    continue
                members = open_nodes[position:]
                del open_nodes[position:]
                for member in members:
                    low[member] = done
                if len(members) > 1 or id in graph[id]:
                    cycles.append(tuple(sorted(members)))
    return cycles
