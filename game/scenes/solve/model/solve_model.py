"""The owner of the search screen's state. Controls read its attributes and call its methods."""

from dataclasses import replace
from functools import partial

from game.maze import Maze, Position
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.jobs import JobSlot
from game.scenes.solve.model.outcome import SearchOutcome, SearchSetup, run_setup
from game.scenes.solve.model.path_browser import PathBrowser
from game.scenes.solve.panels.search_panels import MAX_PANELS
from game.scenes.solve.replay.board_pointer import BoardPointer
from game.search import ENGINES
from game.teaching.marking.answers import Answer
from game.teaching.queries import Query, QueryHistory
from game.teaching.quiz import Quiz
from game.teaching.replay.playback import Playback
from game.teaching.solvers.solver import Solver
from game.ui import Session
from game.ui.actions.solve import SolveAction

_MAX_TRACKED_SPEED = 64  # steps per second; a faster camera would be impossible to watch
_SOLVER_POLL_SECONDS = 0.3

_UndoStack = list[tuple[Query, int]]  # each query with the step that was displayed


class SolveModel:
    """The state for one maze.

    A command changes `setup` at once. `update` runs it in a job and then replaces `outcome`, so
    `outcome.setup` may lag behind. One job runs at a time, and only the latest setup is run next.
    `clock` and `pointing` outlive the model, which keeps the speed when the maze changes.
    """

    def __init__(
        self,
        session: Session,
        clock: Playback,
        pointing: BoardPointer,
        maze: Maze,
        setup: SearchSetup,
        setup_before_quiz: SearchSetup | None = None,
    ) -> None:
        self.session, self.clock, self.pointing = session, clock, pointing
        self.maze, self.setup = maze, setup
        self.outcome: SearchOutcome | None = None
        self.error_message = ""  # why there is no outcome
        self.history = QueryHistory()
        self.browser = PathBrowser()
        self.setup_before_quiz = setup_before_quiz  # not None while in quiz mode
        self.quiz: Quiz | None = None  # also None until the quiz's search has finished
        self._selected_tool: SolveAction | None = None
        self._undo_stack: _UndoStack = []
        self._redo_stack: _UndoStack = []
        self._restored_step: int | None = None  # to seek once an undone query is displayed
        self._is_dragging = self._is_drag_recorded = False
        self._job: JobSlot[SearchOutcome] = JobSlot()
        self._started_setup: SearchSetup | None = None
        self._recorded_outcome: SearchOutcome | None = None  # the last one added to `history`
        self._seconds_since_poll = 0.0
        pointing.reset(maze.terrain.shape)

    @property
    def query(self) -> Query:
        return self.setup.query

    @property
    def is_busy(self) -> bool:
        return self._job.busy

    @property
    def tool(self) -> SolveAction | None:
        """The effect of a click. Before the last step there is none unless a tool was selected."""
        return self._selected_tool or (SolveAction.EXIT if self.clock.ended else None)

    @property
    def current_position(self) -> Position:
        """The position of the first search's current node, or of its entry."""
        assert self.outcome is not None
        timeline = self.outcome.panels.timelines[0]
        node = timeline.get_current_node(min(self.clock.step, timeline.last_step))
        return timeline.get_state(max(node, 0)).position

    def update(self, seconds: float) -> None:
        """Start and poll the jobs, and advance playback by `seconds`."""
        self.poll_solver_file(seconds)
        # An engine runs to completion, so that a drag shows results. A solver may never finish.
        can_start = not self.is_busy or (self._started_setup and self._started_setup.solver)
        if self.setup != self._started_setup and can_start:
            self._started_setup, self.error_message = self.setup, ""
            self._job.start(partial(run_setup, self.maze, self.setup, self.outcome))
        self._job.poll(self._on_outcome, self._on_error)
        self.clock.advance(seconds)
        if self.clock.playing and self.clock.speed <= _MAX_TRACKED_SPEED:
            self._reveal_current_node()
        if self.outcome and not self._is_dragging:
            if self.outcome is not self._recorded_outcome and not self.is_busy:
                self._recorded_outcome = self.outcome
                self.history.add(self.outcome.comparison)
            if self.clock.ended:
                self.browser.update(self.outcome.comparison, self.session.show_warning)

    def cancel_jobs(self) -> None:
        self._job.cancel()
        self.browser.cancel()

    def seek(self, step: int) -> None:
        """Pause at `step`, and deselect the tool so that a later click does not edit the maze."""
        self.clock.seek(step)
        self._selected_tool = None
        self._reveal_current_node()

    def toggle_playback(self) -> None:
        """Play or pause. In a quiz, reveal one step instead."""
        if self.quiz:
            self.seek(self.clock.step + 1)
            if self.pointing.cursor:
                self.pointing.show_cursor(self.current_position)
        else:
            self._selected_tool = None
            self.clock.toggle()

    def select_tool(self, tool: SolveAction) -> None:
        self._selected_tool = tool

    def click_tile(self, position: Position, is_right_button: bool = False) -> None:
        """Guess `position` in a quiz, or else apply the tool. The right button sets the entry."""
        query, step = self.query, self.clock.step
        if self.quiz:
            if step < self.quiz.index.timeline.last_step:
                is_correct = self.quiz.submit_guess(step, position).is_correct
                self.session.play_sound("right" if is_correct else "wrong")
                self.seek(step + is_correct)
        elif self.tool is None:
            self.session.show_toast(
                _("To change the maze during a search, first choose Entry, Exit or Wall.")
            )
        elif is_right_button or self.tool is SolveAction.ENTRY:
            self.set_query(replace(query, entry=position))
        elif self.tool is SolveAction.EXIT:
            self.set_query(replace(query, exits=(position,)))
        elif position in query.ends:
            message = _("{position} is the entry or an exit. Move that first.")
            self.session.show_warning(message.format(position=position))
        else:
            self.set_query(query.toggle_wall(position))

    def set_query(self, query: Query) -> None:
        """Request `query` as an undoable change. A whole drag is one change."""
        if query != self.query:
            if not self._is_drag_recorded:
                self._undo_stack.append((self.query, self.clock.step))
                self._redo_stack.clear()
            self._is_drag_recorded = self._is_dragging
            self.setup = self.setup._replace(query=query)

    def set_dragging(self, is_dragging: bool) -> None:
        """Mark the start or end of a drag, whose intermediate queries stay out of `history`."""
        self._is_dragging = is_dragging
        self._is_drag_recorded &= is_dragging
        if not is_dragging:
            self.update(0)  # a dialog opened in the same frame must see the query in `history`

    def undo(self) -> None:
        self._restore_query(self._undo_stack, self._redo_stack)

    def redo(self) -> None:
        self._restore_query(self._redo_stack, self._undo_stack)

    def toggle_engine(self, engine: str) -> None:
        """Show or hide `engine`, or in quiz mode show it alone.

        The last engine cannot be hidden. If the panels are full, `engine` replaces the first.
        """
        engines = [name for name in self.setup.engines if name != engine]
        if self.setup_before_quiz or not engines:
            engines = [engine]
        elif engine not in self.setup.engines:
            engines = [*engines, engine][-(MAX_PANELS - bool(self.setup.solver)) :]
        self.setup = self.setup._replace(engines=tuple(name for name in ENGINES if name in engines))

    def set_solver(self, solver: Solver | None) -> None:
        self.setup = self.setup.replace_solver(solver)

    def poll_solver_file(self, seconds: float) -> None:
        """Rerun the solver if its file was saved. An editor may delete it briefly while saving."""
        self._seconds_since_poll += seconds
        if (solver := self.setup.solver) and self._seconds_since_poll >= _SOLVER_POLL_SECONDS:
            self._seconds_since_poll = 0
            if solver.get_file_version() not in (None, self.setup.solver_version):
                self.set_solver(solver)

    def set_answer(self, answer: Answer | None) -> None:
        """Mark and display a student's `answer`, ending any quiz. None removes the answer."""
        self._stop_quiz()
        self.setup = self.setup._replace(answer=answer)
        if answer is not None:
            self.seek_mistake()  # an answer equal to the current one gives no new outcome

    def seek_mistake(self) -> None:
        """Go to the first mistake of the pasted answer, or else to the solver's last step."""
        outcome = self.outcome
        if outcome and outcome.pasted and outcome.pasted_path:
            self.seek(self.clock.last_step if outcome.pasted.step is None else outcome.pasted.step)
            if outcome.pasted_path.mistake:
                self.pointing.camera.reveal(outcome.pasted_path.mistake)
        elif outcome and outcome.comparison.solver:
            self.seek(outcome.comparison.solver.timeline.last_step)

    def toggle_quiz(self) -> None:
        """Start a quiz on the first engine alone, or end it and restore the previous setup."""
        if self.setup_before_quiz:
            self._stop_quiz()
        elif self.outcome:
            self.setup_before_quiz = self.setup
            self.setup = SearchSetup(self.query, self.setup.engines[:1])
            self._sync_quiz(self.outcome)

    def select_path(self, number: int) -> None:
        """Display the path with the 1-based `number`, wrapping. 0 is each search's own path."""
        self.seek(self.clock.last_step)
        self.browser.requested_number = number

    def toggle_all_paths(self) -> None:
        """Switch between listing all simple paths and listing the shortest ones."""
        self.browser.cancel()
        self.browser = PathBrowser(not self.browser.lists_all)
        self.select_path(int(self.browser.lists_all))

    def create_successor(self, maze: Maze, moves: str) -> "SolveModel":
        """Return a model for `maze` that keeps the engines, solver, quiz mode and order."""
        setup = self.setup._replace(query=self.query.adapt_to_maze(maze, moves), answer=None)
        before_quiz = self.setup_before_quiz and self.setup_before_quiz._replace(answer=None)
        return SolveModel(self.session, self.clock, self.pointing, maze, setup, before_quiz)

    def _on_outcome(self, outcome: SearchOutcome) -> None:
        """Display `outcome`: a new maze or solver from step 0, and a new query at its results."""
        previous, self.outcome, setup = self.outcome, outcome, outcome.setup
        self.clock.resize(outcome.panels.last_step, outcome.panels.paced_steps)
        is_new_query = previous is None or previous.setup.query != setup.query
        if is_new_query:
            self.browser.cancel()
            self.browser = PathBrowser(self.browser.lists_all)
        if self.setup_before_quiz:
            self._sync_quiz(outcome)
        elif is_new_query and self._restored_step is not None:
            self.clock.seek(self._restored_step)
        elif outcome.pasted and (previous is None or previous.pasted != outcome.pasted):
            self.seek_mistake()
        elif previous is None or (setup.solver and previous.setup.solver != setup.solver):
            self.clock.seek(0)
            self.clock.toggle()
        elif is_new_query:
            self.clock.seek(self.clock.last_step)
        if setup == self.setup:
            self._restored_step = None

    def _on_error(self, error: MazeError) -> None:
        """Report `error`, and revert to the displayed setup unless a newer one is pending."""
        if self.outcome is None:
            self.error_message = str(error)
        else:
            self.session.play_sound("error")
            self.session.show_warning(str(error))
            if self._started_setup == self.setup:
                self.setup = self._started_setup = self.outcome.setup

    def _restore_query(self, source: _UndoStack, target: _UndoStack) -> None:
        """Restore the top query of `source`, and push the current one onto `target`."""
        while source and source[-1][0] == self.query:  # left by a change that was rejected
            source.pop()
        if source:
            target.append((self.query, self.clock.step))
            query, self._restored_step = source.pop()
            self.setup = self.setup._replace(query=query)

    def _sync_quiz(self, outcome: SearchOutcome) -> None:
        """Restart the quiz unless it is already on the first search of `outcome`."""
        index = next(iter(outcome.comparison.searches.values()))
        if not (self.quiz and self.quiz.index is index):
            self.quiz = Quiz(index)
            self.seek(0)

    def _stop_quiz(self) -> None:
        if self.setup_before_quiz:
            self.setup = self.setup_before_quiz._replace(query=self.query)
            self.setup_before_quiz = self.quiz = None
            self.pointing.hide_cursor()

    def _reveal_current_node(self) -> None:
        """Keep the current node visible, unless several searches share the camera."""
        if self.outcome and len(self.outcome.panels.timelines) == 1 and not self.clock.ended:
            self.pointing.camera.reveal(self.current_position)
