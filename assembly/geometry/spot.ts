// A spot is a tile packed as (y << 16 | x), which saves a division wherever both coordinates are needed.

export const NO_SPOT: i32 = -1;

export class Spot {
  @inline static at(x: i32, y: i32): i32 {
    return (y << 16) | x;
  }
  @inline static x(spot: i32): i32 {
    return spot & 0xffff;
  }
  @inline static y(spot: i32): i32 {
    return spot >> 16;
  }
}
