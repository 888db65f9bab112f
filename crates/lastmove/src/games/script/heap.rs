//! Lua's memory: a limit on all of it, free lists for the small blocks, and the order in which
//! tables and functions were made.
//!
//! A script makes a few tables or strings for each move, which are garbage at once. The system's
//! allocator would take up to a third of a search's time for those.

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};

use hashbrown::HashMap;
use mlua::{Lua, ffi};

use crate::collections::prefetch::prefetch_address;

/// Small blocks are multiples of this, which is also all the alignment that Lua needs.
const GRAIN: usize = 16;
const LARGEST_SMALL: usize = 512;

/// Small blocks come from one arena of this size. Once it is cut up, more come from the system.
const ARENA_BYTES: usize = 1 << 20;

/// No table and no function takes fewer bytes of the arena.
const SMALLEST_OBJECT: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Grain(#[expect(dead_code, reason = "it is only room")] [u8; GRAIN]);

struct State {
    arena: NonNull<[std::mem::MaybeUninit<Grain>]>,
    /// How many bytes of the arena have been cut into blocks.
    cut: Cell<usize>,
    /// For each size in grains, the first free block. Each holds the address of the next.
    free: [Cell<*mut u8>; LARGEST_SMALL / GRAIN + 1],
    /// The bytes outside the arena, and the most that they may be.
    outside: Cell<usize>,
    limit: Cell<usize>,
    /// How many tables and functions have been made.
    objects: Cell<u64>,
    /// The serial number of each, by its place in the arena or by its address.
    serials_inside: Box<[Cell<u64>]>,
    serials_outside: RefCell<HashMap<usize, u64>>,
}

pub(super) struct Heap(NonNull<State>);

// SAFETY: the heap moves between threads only together with its Lua state, which is `Send`.
unsafe impl Send for Heap {}

impl Heap {
    /// Takes over a state's memory.
    ///
    /// # Safety
    /// The heap must be dropped after the state, and be used only by the thread that has the state.
    pub unsafe fn of(lua: &Lua) -> mlua::Result<Self> {
        // With a limit of its own, `mlua` expects that any allocation may fail.
        lua.set_memory_limit(usize::MAX)?;
        let used = lua.used_memory();
        let mut heap = None;
        // SAFETY: the state is boxed and outlives Lua. Blocks that Lua has already lie outside the
        // arena, and `mlua` has made them as `resize_outside` would.
        unsafe {
            lua.exec_raw::<()>((), |lua| {
                let state = NonNull::from(Box::leak(Box::new(State {
                    arena: NonNull::from(Box::leak(Box::new_uninit_slice(ARENA_BYTES / GRAIN))),
                    cut: Cell::new(0),
                    free: std::array::from_fn(|_| Cell::new(ptr::null_mut())),
                    outside: Cell::new(used),
                    limit: Cell::new(usize::MAX),
                    objects: Cell::new(0),
                    serials_inside: vec![Cell::new(0); ARENA_BYTES / SMALLEST_OBJECT].into(),
                    serials_outside: RefCell::default(),
                })));
                ffi::lua_setallocf(lua, allocate, state.as_ptr().cast());
                heap = Some(Self(state));
            })?;
        }
        Ok(heap.expect("the call has run"))
    }

    fn state(&self) -> &State {
        // SAFETY: it lives until `drop`, and is only ever borrowed shared.
        unsafe { self.0.as_ref() }
    }

    /// What Lua holds, with what the system's allocator adds to small blocks.
    pub fn bytes(&self) -> usize {
        let state = self.state();
        let serials = state.serials_outside.borrow().allocation_size();
        state.cut.get() + state.outside.get() / 2 * 3 + serials
    }

    /// How many tables and functions have been made so far.
    pub fn objects(&self) -> u64 {
        self.state().objects.get()
    }

    /// Counts a live table or function from 1, in the order in which they were made. Unlike an
    /// address, that is the same in every run. Those of Lua's own libraries have 0.
    pub fn serial(&self, object: *const c_void) -> u64 {
        let state = self.state();
        match state.serial_inside(object.addr()) {
            Some(serial) => serial.get(),
            None => *state
                .serials_outside
                .borrow()
                .get(&object.addr())
                .unwrap_or(&0),
        }
    }

    /// [`serial`](Self::serial) as a function of this heap's Lua state.
    pub fn serial_function(&self, lua: &Lua) -> mlua::Result<mlua::Function> {
        let heap = std::mem::ManuallyDrop::new(Self(self.0));
        lua.create_function(move |_, object: mlua::Value| Ok(heap.serial(object.to_pointer())))
    }

    /// Lets Lua take so many bytes more than it has.
    pub fn allow(&self, bytes: usize) {
        let state = self.state();
        state.limit.set(state.outside.get().saturating_add(bytes));
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        // SAFETY: both were leaked from boxes, and the Lua state that used them is closed.
        unsafe {
            let state = Box::from_raw(self.0.as_ptr());
            drop(Box::from_raw(state.arena.as_ptr()));
        }
    }
}

impl State {
    #[inline]
    fn owns(&self, block: *mut u8) -> bool {
        block.addr().wrapping_sub(self.arena.addr().get()) < ARENA_BYTES
    }

    #[inline]
    fn serial_inside(&self, address: usize) -> Option<&Cell<u64>> {
        let offset = address.wrapping_sub(self.arena.addr().get());
        self.serials_inside.get(offset / SMALLEST_OBJECT)
    }

    /// Makes a block. A table or a function gets the next serial number.
    #[inline]
    fn take(&self, size: usize, is_object: bool) -> *mut u8 {
        let Some(block) = self.take_small(size) else {
            return self.take_outside(size, is_object);
        };
        if is_object && let Some(serial) = self.serial_inside(block.addr()) {
            serial.set(self.next_serial());
        }
        block
    }

    #[inline(never)]
    fn take_outside(&self, size: usize, is_object: bool) -> *mut u8 {
        let mut serials = self.serials_outside.borrow_mut();
        if is_object && serials.try_reserve(1).is_err() {
            return ptr::null_mut();
        }
        // SAFETY: the block is null, with the size 0.
        let block = unsafe { self.resize_outside(ptr::null_mut(), 0, size) };
        if is_object {
            serials.insert(block.addr(), self.next_serial());
        }
        block
    }

    #[inline]
    fn next_serial(&self) -> u64 {
        self.objects.set(self.objects.get() + 1);
        self.objects.get()
    }

    /// # Safety
    /// The block must be of the arena and have the old size, and the new size must not be 0.
    #[inline(never)]
    unsafe fn resize_inside(&self, block: *mut u8, old_size: usize, size: usize) -> *mut u8 {
        let resized = self.take(size, false);
        if !resized.is_null() {
            // SAFETY: both blocks are that long, and the old one is in use no more.
            unsafe {
                ptr::copy_nonoverlapping(block, resized, old_size.min(size));
                self.give_back(block, old_size);
            }
        }
        resized
    }

    #[inline]
    fn take_small(&self, size: usize) -> Option<*mut u8> {
        let grains = size.div_ceil(GRAIN);
        let list = self.free.get(grains)?;
        let block = list.get();
        if !block.is_null() {
            // SAFETY: `give_back` has written the next address into this free block.
            let next = unsafe { block.cast::<*mut u8>().read() };
            list.set(next);
            // The collector freed it long ago, so it has left the nearest cache.
            prefetch_address(next);
            return Some(block);
        }
        let start = self.cut.get();
        if start + grains * GRAIN > ARENA_BYTES {
            return None;
        }
        self.cut.set(start + grains * GRAIN);
        Some(self.arena.as_ptr().cast::<u8>().wrapping_add(start))
    }

    /// # Safety
    /// The block must have come from `take_small` with this size, and be in use no more.
    #[inline]
    unsafe fn give_back(&self, block: *mut u8, size: usize) {
        let list = &self.free[size.div_ceil(GRAIN)];
        // SAFETY: the block is ours again, aligned, and at least a grain long.
        unsafe { block.cast::<*mut u8>().write(list.replace(block)) };
    }

    /// # Safety
    /// As Lua's allocator, for a block that is null with the size 0, or lies outside the arena.
    #[inline(never)]
    unsafe fn resize_outside(&self, block: *mut u8, old_size: usize, size: usize) -> *mut u8 {
        let after = (self.outside.get() - old_size).saturating_add(size);
        if size > old_size && after > self.limit.get() {
            return ptr::null_mut();
        }
        let layout = |size| Layout::from_size_align(size, ffi::SYS_MIN_ALIGN);
        let (Ok(old), Ok(new)) = (layout(old_size), layout(size)) else {
            return ptr::null_mut();
        };
        // SAFETY: a block outside the arena has the layout of its size. Lua is told of a lack of
        // memory by a null block, and raises an error.
        let resized = unsafe {
            match (block.is_null(), size) {
                (true, 0) => ptr::null_mut(),
                (true, _) => alloc::alloc(new),
                (false, 0) => {
                    alloc::dealloc(block, old);
                    ptr::null_mut()
                }
                (false, _) => alloc::realloc(block, old, size),
            }
        };
        if size == 0 || !resized.is_null() {
            self.outside.set(after);
        }
        resized
    }
}

/// Lua's `lua_Alloc`: frees, makes or resizes a block.
unsafe extern "C" fn allocate(
    state: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    size: usize,
) -> *mut c_void {
    let block = block.cast::<u8>();
    // SAFETY: `state` is the one given to `lua_setallocf`. Lua passes a block with the size that it
    // was asked for with, or null, and then the old size is the type of what it makes.
    unsafe {
        let state = &*state.cast::<State>();
        let resized = if block.is_null() {
            let is_object = [ffi::LUA_TTABLE, ffi::LUA_TFUNCTION].contains(&(old_size as c_int));
            match size {
                0 => ptr::null_mut(),
                _ => state.take(size, is_object),
            }
        } else if !state.owns(block) {
            state.resize_outside(block, old_size, size)
        } else if size == 0 {
            state.give_back(block, old_size);
            ptr::null_mut()
        } else {
            state.resize_inside(block, old_size, size)
        };
        resized.cast()
    }
}
