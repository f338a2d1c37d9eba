extends RefCounted
## Makes bad copies of stored bytes.


## Each is the bytes, a part of the error that they must cause, and its code.
static func spoiled(bytes: PackedByteArray, a_float: float, size_limit: int) -> Array:
	var damaged := bytes.duplicate()
	damaged[bytes.size() >> 1] ^= 4
	var newer := bytes.duplicate()
	newer[2] += 1
	var with_nan := bytes.duplicate()
	var pattern := PackedFloat32Array([a_float]).to_byte_array().hex_encode()
	with_nan.encode_float(bytes.hex_encode().rfind(pattern) >> 1, NAN)
	var too_large := bytes.duplicate()
	too_large.resize(size_limit + 1)
	return [
		[PackedByteArray(), "truncated at 0 bytes", ERR_FILE_CORRUPT],
		[bytes.slice(0, -1), "truncated at %d bytes" % (bytes.size() - 1), ERR_FILE_CORRUPT],
		[damaged, "checksum does not match", ERR_FILE_CORRUPT],
		["a letter home".to_utf8_buffer(), "not Lightfoot data", ERR_FILE_UNRECOGNIZED],
		[resealed(newer), "format version %d" % newer[2], ERR_FILE_UNRECOGNIZED],
		[resealed(with_nan), "NaN", ERR_INVALID_DATA],
		[too_large, "over the limit of %d" % size_limit, ERR_INVALID_DATA],
	]


## Gives changed bytes a good checksum. A gzip stream ends with the same CRC-32, then a length.
static func resealed(bytes: PackedByteArray) -> PackedByteArray:
	var content := bytes.slice(0, -4)
	return content + content.compress(FileAccess.COMPRESSION_GZIP).slice(-8, -4)
