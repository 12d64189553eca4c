/** An array of 32-bit numbers at a pointer. */
@unmanaged
export class Words {
  @inline get(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + ((<usize>index) << 2));
  }

  @inline set(index: i32, value: i32): void {
    store<i32>(changetype<usize>(this) + ((<usize>index) << 2), value);
  }

  @inline from(index: i32): Words {
    return changetype<Words>(changetype<usize>(this) + ((<usize>index) << 2));
  }
}
