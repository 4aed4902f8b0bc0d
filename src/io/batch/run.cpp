#include <algorithm>
#include <atomic>
#include <chrono>
#include <deque>
#include <iterator>
#include <mutex>
#include <thread>

#include "takens/io/batch.hpp"

namespace takens {
namespace {

/// Hands out a batch's work to threads. A source is read only when no task is waiting, so about one
/// is in memory for each thread.
class WorkQueue {
 public:
  WorkQueue(Batch& batch, int sources) : batch_(batch), sources_(sources) {}

  /// Does one piece of work, or waits a moment. False once nothing is left to start, or with
  /// `to_the_end` once all is done.
  bool step(bool to_the_end) {
    std::unique_lock lock(mutex_);
    if (!waiting_.empty()) {
      Ticket ticket = std::move(waiting_.front());
      waiting_.pop_front();
      ++running_;
      lock.unlock();
      if (const auto request = batch_.request(ticket)) batch_.finish(ticket, perform(*request));
      lock.lock();
      --running_;
    } else if (started_ < sources_) {
      const int source = started_++;
      lock.unlock();
      std::vector<Ticket> tickets = batch_.open(source);
      lock.lock();
      std::ranges::move(tickets, std::back_inserter(waiting_));
      ++read_;
    } else if (read_ < sources_ || (to_the_end && running_ > 0)) {
      lock.unlock();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } else {
      return false;
    }
    return true;
  }

 private:
  Batch& batch_;
  int sources_;
  std::mutex mutex_;
  std::deque<Ticket> waiting_;
  int started_ = 0;
  int read_ = 0;
  int running_ = 0;
};

}  // namespace

void Batch::run(const std::function<void(const Progress&)>& on_progress) {
  WorkQueue queue(*this, static_cast<int>(sources_.size()));
  std::atomic<bool> broken = false;
  const std::thread::id caller = std::this_thread::get_id();
  // Only the caller's thread notices Ctrl-C, so it stays to the end. The others leave when nothing
  // is left to start, and then help with the loops inside the last tasks.
  parallel_for(static_cast<int>(std::max(1U, std::thread::hardware_concurrency())), [&](int) {
    const bool is_caller = std::this_thread::get_id() == caller;
    int reported = 0;
    try {
      while (!broken && queue.step(is_caller)) {
        check_interrupt();
        if (!is_caller || !on_progress || done_ == reported) continue;
        reported = done_;
        on_progress(progress());
      }
    } catch (...) {
      broken = true;
      throw;
    }
  });
}

}  // namespace takens
