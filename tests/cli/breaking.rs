//! Notes that may break something, though nobody marked them.
