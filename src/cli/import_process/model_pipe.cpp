#include "cli/import_process/model_pipe.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "amble/model/members.hpp"

namespace amble::cli {
namespace {
// Small values travel in blocks of up to this many bytes, each after its length. Larger ones go straight from and
// into their vectors.
constexpr std::size_t pipe_block = 1 << 16;

template <class Value>
concept Sequence = requires(Value value) { value.resize(0); };

class PipeWriter {
public:
    explicit PipeWriter(Pipe pipe) : pipe_(pipe) {}

    void all(const auto&... values) { (put(values), ...); }

    void flush() {
        if (block_.empty()) return;
        const std::size_t size = block_.size();
        pipe_.write(&size, sizeof size);
        pipe_.write(block_.data(), size);
        block_.clear();
    }

private:
    void put_bytes(const void* bytes, std::size_t size) {
        if (block_.size() + size > pipe_block) flush();
        if (size > pipe_block)
            pipe_.write(bytes, size);
        else if (size > 0)
            block_.append(static_cast<const char*>(bytes), size);
    }

    void put(const std::filesystem::path& path) { put(path.string()); }

    // Its number, from 1, and the first time also its value.
    template <class Value>
    void put(const std::shared_ptr<const Value>& shared) {
        const auto [known, added] = numbers_.try_emplace(shared.get(), numbers_.size());
        put(known->second);
        if (added) put(*shared);
    }

    template <class Value>
    void put(const Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            put_bytes(&value, sizeof value);
        } else if constexpr (!Sequence<Value>) {
            visit_members(value, [this](auto&... members) { this->all(members...); });
        } else {
            put(value.size());
            if constexpr (std::is_trivially_copyable_v<typename Value::value_type>)
                put_bytes(value.data(), value.size() * sizeof(typename Value::value_type));
            else
                for (const auto& item : value) put(item);
        }
    }

    Pipe pipe_;
    std::string block_;
    std::map<const void*, std::size_t> numbers_{{nullptr, 0}};
};

class PipeReader {
public:
    explicit PipeReader(Pipe pipe) : pipe_(pipe) {}

    void all(auto&... values) { (take(values), ...); }

private:
    void take_bytes(void* bytes, std::size_t size) {
        if (size == 0) return;
        if (size > pipe_block) return pipe_.read(bytes, size);
        if (used_ == block_.size()) {
            std::size_t length = 0;
            pipe_.read(&length, sizeof length);
            block_.resize(std::min(length, pipe_block));
            pipe_.read(block_.data(), block_.size());
            used_ = 0;
        }
        if (size > block_.size() - used_) throw PipeClosed();
        std::memcpy(bytes, block_.data() + std::exchange(used_, used_ + size), size);
    }

    void take(std::filesystem::path& path) {
        std::string text;
        take(text);
        path = text;
    }

    template <class Value>
    void take(std::shared_ptr<const Value>& shared) {
        std::size_t number = 0;
        take(number);
        if (number == shared_.size()) {
            const auto made = std::make_shared<Value>();
            shared_.push_back(made);
            take(*made);
        }
        shared = std::static_pointer_cast<const Value>(shared_.at(number));
    }

    template <class Value>
    void take(Value& value) {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            take_bytes(&value, sizeof value);
        } else if constexpr (!Sequence<Value>) {
            visit_members(value, [this](auto&... members) { this->all(members...); });
        } else {
            std::size_t size = 0;
            take(size);
            value.resize(size);
            if constexpr (std::is_trivially_copyable_v<typename Value::value_type>)
                take_bytes(value.data(), size * sizeof(typename Value::value_type));
            else
                for (auto& item : value) take(item);
        }
    }

    Pipe pipe_;
    std::string block_;
    std::size_t used_ = 0;
    std::vector<std::shared_ptr<const void>> shared_{nullptr};
};
} // namespace

void send_message(Pipe pipe, const PipeMessage& message) {
    PipeWriter writer(pipe);
    writer.all(message.kind, message.text, message.done, message.model, message.sources);
    writer.flush();
}

PipeMessage receive_message(Pipe pipe) {
    PipeMessage message;
    PipeReader(pipe).all(message.kind, message.text, message.done, message.model, message.sources);
    return message;
}
} // namespace amble::cli
