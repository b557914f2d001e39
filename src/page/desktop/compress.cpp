#include <memory>

#include <zstd.h>

#include "amble/support/error.hpp"
#include "page/streams.hpp"

namespace amble::page {
std::string compress(std::span<const ByteWriter> streams) {
    std::vector<ByteWriter> pieces(streams.size());
    std::size_t size = 0;
    for (std::size_t i = 0; i < streams.size(); ++i) {
        pieces[i].put_text(streams[i].bytes());
        size += pieces[i].bytes().size();
    }
    // The highest level manages 2 MB a second, and the other twenty times that for a tenth more bytes.
    constexpr std::size_t most_at_highest_level = 20'000'000;
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, size <= most_at_highest_level ? 19 : 9);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(context.get(), size);

    constexpr std::size_t block_header_bytes = 8;
    std::string frame(ZSTD_compressBound(size) + block_header_bytes * pieces.size(), '\0');
    ZSTD_outBuffer out{frame.data(), frame.size(), 0};
    for (const ByteWriter& piece : pieces) {
        // Each stream ends a block, so that it gets Huffman tables of its own.
        ZSTD_inBuffer in{piece.bytes().data(), piece.bytes().size(), 0};
        const std::size_t left =
            ZSTD_compressStream2(context.get(), &out, &in, &piece == &pieces.back() ? ZSTD_e_end : ZSTD_e_flush);
        if (left != 0) throw Error(std::string("cannot compress the level: ") + ZSTD_getErrorName(left));
    }
    frame.resize(out.pos);
    return frame;
}
} // namespace amble::page
