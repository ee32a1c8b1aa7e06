//! What `web/worker.js` calls. A request, and then its reply, pass through one buffer.

#![expect(unsafe_code, reason = "WebAssembly exports need fixed names")]

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Where to write a request of `len` bytes.
#[unsafe(no_mangle)]
extern "C" fn request_buffer(len: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

/// Does what was asked, and gives the start of the reply.
#[unsafe(no_mangle)]
extern "C" fn respond() -> *const u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = crate::respond(buffer).expect("the page sends well-formed requests");
        buffer.as_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn reply_len() -> usize {
    BUFFER.with_borrow(Vec::len)
}
