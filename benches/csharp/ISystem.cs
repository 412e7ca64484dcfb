namespace AreaTriggers.Bench
{
    /// <summary>A scene in a <see cref="World"/>. Only Push, Step and Poll are timed.</summary>
    internal interface ISystem
    {
        /// <summary>The totals of all steps so far, separated by spaces.</summary>
        string Counts { get; }

        /// <summary>Moves the scene to where it is at a step, counted from 0.</summary>
        void MoveTo(int step);

        void Push();

        void Step();

        void Poll();
    }
}
