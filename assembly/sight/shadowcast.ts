// Symmetric shadowcasting (Albert Ford's variant) of one sector. A beam goes on row by row, and walls cut it into narrower ones.
// A wall is seen if any light falls on it, and a clear tile only if its centre is lit, which makes sight mutual.
//
// `Sector` is a BitSector or a TileSector. No tile is met twice in a sector: a shadow is wider than any tile behind it.
import { Sight } from "./sight";
import { Slope } from "./slopes";

export function shadowcast<Sector>(sight: Sight, sector: Sector, firstDepth: i32, lowest: i64, highest: i64): void {
  let top = sight.beams;
  let low = lowest;
  let high = highest;
  for (let depth = firstDepth; ; depth++) {
    if (depth <= sector.lastDepth) {
      const first = max(Slope.firstLit(depth, low), sector.firstColumn(depth));
      const last = min(Slope.lastLit(depth, high), sector.lastColumn(depth));
      const firstCentre = max(first, Slope.firstCentre(depth, low));
      const lastCentre = min(last, Slope.lastCentre(depth, high));
      if (first <= last) {
        const row = sector.row(depth, first, last);
        let wall = sector.find(row, first, last, true);
        if (wall > last) {
          sector.name(sight, row, depth, firstCentre, lastCentre);
          continue;
        }
        sector.name(sight, row, depth, select(first, firstCentre, wall === first), select(last, lastCentre, sector.isWall(row, last)));
        // Each stretch of clear tiles that ends at a wall waits on the stack. One that ends the row goes straight on.
        let clear = first;
        do {
          if (wall > clear) top = top.push(depth, low, Slope.before(depth, wall));
          clear = sector.find(row, wall, last, false);
          if (clear > last) break;
          low = Slope.before(depth, clear);
          wall = sector.find(row, clear, last, true);
        } while (wall <= last);
        if (clear <= last) continue;
      }
    }
    if (top === sight.beams) return;
    top = top.plus(-1);
    low = top.low;
    high = top.high;
    depth = top.depth;
  }
}
